// Write new sequences. An edge is a pair of positions among its sequence's steps.
MERGE (source:Source {name: $source})
WITH source
UNWIND $sequences AS row
CREATE (source)-[:HAS]->(q:Sequence {key: row.key, id: row.id, name: row.name, source: $source, hash: row.hash})
WITH q, row
CALL (q, row) {
  UNWIND range(0, size(row.steps) - 1) AS position
  CREATE (q)-[:HAS]->(s:Step {name: row.steps[position], position: position, date: row.dates[position]})
  RETURN collect(s) AS steps
}
UNWIND row.edges AS edge
WITH steps[edge[0]] AS before, steps[edge[1]] AS after
CREATE (before)-[:PRECEDES {cue: 'sequence'}]->(after)
