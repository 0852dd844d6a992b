// Create the reader $name. Each of $associations gives its two ends as positions in $attributes.
CREATE (reader:Reader {name: $name, accuracy: $accuracy, held_out: $held_out})
WITH reader
CALL (reader) {
  UNWIND $examples AS example
  CREATE (reader)-[:HAS]->(:Example {name: example.name, lines: example.lines, answers: example.answers})
}
UNWIND $attributes AS row
CREATE (reader)-[:HAS]->(attribute:Attribute {kind: row.kind, name: row.name, count: row.count})
WITH collect(attribute) AS attributes
UNWIND $associations AS row
WITH attributes[row.first] AS first, attributes[row.second] AS second, row
CREATE (first)-[:ASSOCIATED {together: row.together, jaccard: row.jaccard}]->(second)
