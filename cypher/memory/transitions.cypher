// What directly follows the steps with these names. With $backward, what directly precedes them.
UNWIND $names AS name
MATCH (s:Step {name: name})-[r:PRECEDES]-(t:Step)
WHERE (endNode(r) = s) = $backward AND t.name IS NOT NULL
  AND all(n IN [s, t] WHERE ($since IS NULL OR n.date >= $since) AND ($until IS NULL OR n.date <= $until))
  AND ($sources IS NULL OR all(n IN [s, t] WHERE EXISTS { (q:Sequence)-[:HAS]->(n) WHERE q.source IN $sources }))
OPTIONAL MATCH (q:Sequence)-[:HAS]->(s)
WITH name, s, r, t, q.key AS key WHERE NOT coalesce(key, '') IN $hidden
RETURN name AS step, t.name AS following, count(*) AS cases, coalesce(key < $held, false) AS held,
  head(collect([elementId(startNode(r)), elementId(endNode(r))])) AS nodes
