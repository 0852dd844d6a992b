// For those of these pairs of events that are still linked facts: the words of the later one, or with $backward of the
// earlier, laid out as graph.memory_chains.Sequel.
UNWIND $pairs AS nodes
MATCH (a) WHERE elementId(a) = nodes[0]
MATCH (b) WHERE elementId(b) = nodes[1]
WITH nodes, a, b
WHERE all(e IN [a, b] WHERE coalesce(e.modality, 'actual') = 'actual' AND NOT coalesce(e.negated, false))
  AND EXISTS { (a)-[:PRECEDES*1..3]->(b) }
WITH nodes, CASE WHEN $backward THEN b ELSE a END AS given, CASE WHEN $backward THEN a ELSE b END AS e
MATCH (e)-[:STATED_IN]->(s)
RETURN collect([
  nodes, s.name, coalesce(e.start, 0), coalesce(e.particle, ''),
  [(e)-[r:SUBJECT|OBJECT|ROLE]->(n) | [
    coalesce(r.role, toLower(type(r))), coalesce(r.mention, n.name), coalesce(r.head, n.name), coalesce(n.named, false),
    n IN [(given)-[:OBJECT]->(object) | object]
  ]],
  [(s)<-[:STATED_IN]-()-[r:OBJECT]->() | coalesce(r.mention, '')]
]) AS sequels
