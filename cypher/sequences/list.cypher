// Every sequence of these sources, with its steps and the positions that its edges join.
MATCH (q:Sequence) WHERE $sources IS NULL OR q.source IN $sources
RETURN q.key AS key, q.id AS id, q.name AS name,
  COLLECT { MATCH (q)-[:HAS]->(s:Step) RETURN [s.position, s.name] } AS steps,
  COLLECT { MATCH (q)-[:HAS]->(s:Step)-[:PRECEDES]->(t:Step)<-[:HAS]-(q) RETURN [s.position, t.position] } AS edges
ORDER BY key
