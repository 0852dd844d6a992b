// Delete the happens-before edges that were learned from dates, and the verbs that only they kept.
// A verb's record is left with the edges that a user deleted, as long as their later verb is stored.
CALL () {
  MATCH (a:Verb) WHERE a.learned IS NOT NULL
  WITH a, [(a)-[r:HAPPENS_BEFORE]->(b) WHERE r.learned IS NOT NULL | b.name] AS present
  WITH a, COLLECT {
    UNWIND [name IN a.learned WHERE NOT name IN present] AS name
    MATCH (b:Verb {name: name}) RETURN b.name
  } AS deleted
  SET a.learned = CASE WHEN deleted <> [] THEN deleted END
}
MATCH (a:Verb)-[r:HAPPENS_BEFORE]->(b:Verb) WHERE r.learned IS NOT NULL
DELETE r
WITH collect(a) + collect(b) AS verbs, count(*) AS edges
CALL (verbs) {
  UNWIND verbs AS v
  WITH DISTINCT v WHERE NOT EXISTS { (v)--() } AND size(labels(v)) = 1 AND keys(v) = ['name']
  DELETE v
}
RETURN edges
