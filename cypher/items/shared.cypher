// The shared nodes that these documents, sequences or sentences support, and the entities whose names they spell.
UNWIND $ids AS id
MATCH (owner) WHERE elementId(owner) = id
CALL (owner) {
  MATCH (n:Source)-[r:HAS]->(owner) RETURN n, r
  UNION ALL MATCH (owner)-[:HAS_SENTENCE*0..1]->(:Sentence)<-[:STATED_IN]-(:Event)-[r:VERB|SUBJECT|OBJECT|ROLE]->(n) RETURN n, r
  UNION ALL MATCH (n)-[r:SAME_AS {document: owner.key}]-() RETURN n, r
}
WITH n, collect(DISTINCT r.entity) AS spellings, max(r:SAME_AS) AS aliased
WITH n, aliased OR n.name IN spellings AS named_here
RETURN collect(elementId(n)) AS touched, collect(CASE WHEN named_here THEN elementId(n) END) AS named
