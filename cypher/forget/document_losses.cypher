// What goes with these documents: their events, and the relationships that users attached to their nodes or to an
// entity that no other document mentions.
MATCH (d:Document) WHERE d.key IN $keys
WITH collect(d) AS documents
CALL (documents) {
  UNWIND documents AS d
  MATCH (d)-[:HAS_SENTENCE]->()<-[:STATED_IN]-(e:Event)
  RETURN collect(e) AS events
}
CALL (documents, events) {
  CALL (documents, events) {
    UNWIND documents + events AS n RETURN n
    UNION UNWIND documents AS d MATCH (d)-[:HAS_SENTENCE|HAS_PASSAGE|HAD]->(n) RETURN n
    UNION UNWIND documents AS d MATCH (n:Source)-[:HAS]->(d)
      WITH DISTINCT n WHERE NOT EXISTS { (n)-[:HAS]->(other:Document) WHERE NOT other.key IN $keys } RETURN n
    UNION UNWIND events AS e MATCH (e)-[:SUBJECT|OBJECT|ROLE]->(n:Entity)
      WITH DISTINCT n WHERE NOT EXISTS {
        (n)<-[:SUBJECT|OBJECT|ROLE]-()-[:STATED_IN]->()<-[:HAS_SENTENCE]-(other) WHERE NOT other.key IN $keys
      } RETURN n
  }
  MATCH (n)-[r]-(other)
  WHERE NOT other:Cache AND NOT (r:SAME_AS AND r.document IS NOT NULL) AND (
    NOT type(r) IN $types
    OR none(label IN labels(other) WHERE label IN $labels)
    OR r:PRECEDES AND NOT coalesce(r.cue, '') IN $cues)
  RETURN count(DISTINCT r) AS links
}
RETURN size(events) AS events, links
