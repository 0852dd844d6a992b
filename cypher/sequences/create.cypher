// Write new sequences. An edge is a pair of positions among its sequence's steps, and a time is in milliseconds.
UNWIND $sequences AS row
MERGE (source:Source {name: row.properties.source})
CREATE (source)-[:HAS]->(q:Sequence) SET q = row.properties
WITH q, row
CALL (q, row) {
  UNWIND range(0, size(row.steps) - 1) AS position
  CREATE (q)-[:HAS]->(s:Step {
    name: row.steps[position], position: position, date: row.dates[position], resource: row.resources[position],
    time: CASE WHEN row.times[position] IS NOT NULL THEN datetime({epochMillis: row.times[position]}) END
  })
  RETURN collect(s) AS steps
}
UNWIND row.edges AS edge
WITH steps[edge[0]] AS before, steps[edge[1]] AS after
CREATE (before)-[:PRECEDES {cue: 'sequence'}]->(after)
