// The pairs among the entities with $keys that share an event in scope, whose verb is not $idle.
// Only $sample events of each as a subject are looked at. A pair comes with its $reports most prominent facts or plans.
MATCH (a:Entity) WHERE a.key IN $keys
CALL (a) { MATCH (a)<-[:SUBJECT]-(e) RETURN e LIMIT $sample }
MATCH (v)<-[:VERB]-(e)-[r:OBJECT|ROLE]->(b) WHERE b.key IN $keys AND b <> a AND NOT v.name IN $idle
MATCH (e)-[:STATED_IN]->(s)<-[:HAS_SENTENCE]-(d:Document)
WHERE ($sources IS NULL OR d.source IN $sources)
  AND ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
  AND all(field IN keys($fields) WHERE toLower(d[field]) = toLower($fields[field]))
WITH CASE WHEN a.key < b.key THEN [a.key, b.key] ELSE [b.key, a.key] END AS pair, r, e, s, d
ORDER BY e.negated, e.modality <> 'actual', r:ROLE, s.position, d.key
WITH pair, count(DISTINCT s) AS shared, collect([elementId(e), elementId(s)])[..$reports] AS events
RETURN pair, shared, events ORDER BY shared DESC, pair
