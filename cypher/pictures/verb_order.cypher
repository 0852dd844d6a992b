// The verbs that most surely happen before and after $verb.
MATCH (v:Verb {name: $verb})
UNWIND [true, false] AS later
CALL (v, later) {
  MATCH (v)-[r:HAPPENS_BEFORE]-(other:Verb) WHERE (startNode(r) = v) = later
  RETURN other.name AS name, coalesce(r.source, 'a user') AS source ORDER BY r.score DESC, name LIMIT $limit
}
RETURN later, name, source
