// Store a fit with its index. Stale fits go, and of those for a restricted memory only the latest scope's stay.
CALL () {
  MATCH (f:Fit:Cache)
  WHERE f.key = $fit.key OR f.stamp <> $fit.stamp OR $fit.scope <> '' AND NOT f.scope IN ['', $fit.scope]
  FOREACH (n IN [(f)-[:HAS]->(c:Cell) | c] + [f] | DETACH DELETE n)
}
CREATE (f:Fit:Cache) SET f = $fit
WITH f
UNWIND range(0, size($cells) - 1) AS number
CREATE (f)-[:HAS]->(:Cell:Cache {
  name: f.name + ', cell ' + toString(number), number: number, entries: $cells[number][0], vectors: $cells[number][1]
})
