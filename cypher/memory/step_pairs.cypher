// What comes after the steps with these names, directly or not, in up to $cases sequences a name; and the
// names of a few of those sequences.
UNWIND $names AS name
CALL (name) {
  MATCH (s:Step {name: name}) WHERE ($since IS NULL OR s.date >= $since) AND ($until IS NULL OR s.date <= $until)
  OPTIONAL MATCH (q:Sequence)-[:HAS]->(s)
  WITH s, q, q.key AS key WHERE ($sources IS NULL OR q.source IN $sources) AND NOT coalesce(key, '') IN $hidden
  RETURN s, q.name AS scenario, coalesce(key < $held, false) AS held ORDER BY key, s.position LIMIT $cases
}
CALL (s) {
  MATCH path = (s)-[:PRECEDES*1..20]->(t:Step)
  RETURN t, min(length(path)) AS hops
}
WITH * WHERE t.name <> name AND ($since IS NULL OR t.date >= $since) AND ($until IS NULL OR t.date <= $until)
  AND ($sources IS NULL OR EXISTS { (q:Sequence)-[:HAS]->(t) WHERE q.source IN $sources })
RETURN name AS left, t.name AS right, avg(hops) AS hops, count(*) AS cases, held,
  head(collect([elementId(s), elementId(t)])) AS nodes, collect(DISTINCT scenario)[..$scenarios] AS scenarios
