// Delete the happens-before edges that were learned from dates, and the verbs that only they kept.
MATCH (a:Verb)-[r:HAPPENS_BEFORE]->(b:Verb) WHERE r.learned IS NOT NULL
DELETE r
WITH collect(a) + collect(b) AS verbs, count(*) AS edges
CALL (verbs) {
  UNWIND verbs AS v
  WITH DISTINCT v WHERE NOT EXISTS { (v)--() } AND size(labels(v)) = 1 AND keys(v) = ['name']
  DELETE v
}
RETURN edges
