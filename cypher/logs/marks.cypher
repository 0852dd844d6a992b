// Each sequence's key, and a mark that changes when its content, its steps or their edges do. They come in one row,
// because the driver's cost is by the row.
MATCH (q:Sequence) WHERE q.key IS NOT NULL
CALL (q) {
  MATCH (q)-[:HAS]->(s)-[:PRECEDES {cue: 'sequence'}]->(t)
  RETURN count(*) AS edges, sum((id(s) + 1) * (id(t) * 31 + size(t.name)) % 1000003) AS checksum
}
RETURN collect([q.key, [q.hash, COUNT { (q)-[:HAS]->() }, edges, checksum]]) AS marks
