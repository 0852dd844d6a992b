// The nodes of these documents that carry a user's label, property or relationship.
UNWIND $ids AS id
MATCH (d:Document) WHERE elementId(d) = id
CALL (d) {
  RETURN d AS n, null AS text, null AS verb
  UNION ALL MATCH (d)-[:HAS_SENTENCE|HAS_PASSAGE]->(n:Sentence|Passage) RETURN n, n.name AS text, null AS verb
  UNION ALL MATCH (d)-[:HAS_SENTENCE]->(s)<-[:STATED_IN]-(n:Event)-[:VERB]->(v) RETURN n, s.name AS text, v.name AS verb
}
WITH d, n, text, verb,
  [label IN labels(n) WHERE NOT label IN $labels] AS labels,
  [name IN keys(n) WHERE NOT name STARTS WITH 'field.'
    AND none(label IN labels(n) WHERE name IN coalesce($properties[label], []))] AS names,
  COLLECT {
    MATCH (n)-[r]-(other)
    WHERE NOT other:Cache AND (
      NOT type(r) IN $types
      OR none(label IN labels(other) WHERE label IN $labels)
      OR r:PRECEDES AND NOT coalesce(r.cue, '') IN $cues)
    RETURN elementId(r)
  } AS links
WHERE labels <> [] OR names <> [] OR links <> []
RETURN elementId(n) AS id, split(d.key, ' ')[-1] AS key, text, verb, n.name AS name, n.start AS start,
  labels, names, links
