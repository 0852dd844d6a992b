// Delete the sequences with these keys, and all those of $source if it is given.
CALL () {
  UNWIND $keys AS key MATCH (q:Sequence {key: key}) RETURN q
  UNION MATCH (:Source {name: $source})-[:HAS]->(q:Sequence) RETURN q
}
FOREACH (n IN COLLECT { MATCH (q)-[:HAS]->(s:Step) RETURN s } + [q] | DETACH DELETE n)
