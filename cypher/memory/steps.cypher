// The names of the steps in scope that are linked to another.
MATCH (s:Step) WHERE s.name IS NOT NULL AND EXISTS { (s)-[:PRECEDES]-(:Step) }
  AND ($since IS NULL OR s.date >= $since) AND ($until IS NULL OR s.date <= $until)
OPTIONAL MATCH (q:Sequence)-[:HAS]->(s)
WITH s, q WHERE ($sources IS NULL OR q.source IN $sources) AND NOT coalesce(q.key, '') IN $hidden
RETURN DISTINCT s.name AS name
