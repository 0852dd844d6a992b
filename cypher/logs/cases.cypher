// These sequences, with their steps in order. A step is its name, day, time, resource and the names that follow it.
// Steps are matched with no label: just after an ingest, the planner would scan the index of names for each one.
UNWIND $keys AS key
MATCH (q:Sequence {key: key})
RETURN key, q.name AS name, q.source AS source, q.phases AS phases, COLLECT {
  MATCH (q)-[:HAS]->(s) WHERE 'Step' IN labels(s) AND s.name IS NOT NULL
  RETURN [
    s.name, left(toString(s.date), 10), CASE WHEN s.time IS :: ZONED DATETIME THEN s.time.epochMillis END,
    toString(s.resource),
    [(s)-[r:PRECEDES]->(t) WHERE r.cue = 'sequence' AND 'Step' IN labels(t) AND t.name IS NOT NULL | t.name]
  ] ORDER BY s.position
} AS steps
