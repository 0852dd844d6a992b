// Create the reader $name, or add to what readers/clear left of it. Each of $associations gives its two ends as
// positions in $attributes. `learned` holds an attribute's name and what it is read as, so that an edit can be told.
MERGE (reader:Reader {name: $name})
SET reader.accuracy = $accuracy, reader.held_out = $held_out
WITH reader, COLLECT { MATCH (reader)-[:HAS]->(a:Attribute) RETURN a } AS kept
CALL (reader) {
  UNWIND $examples AS example
  CREATE (reader)-[:HAS]->(:Example {name: example.name, lines: example.lines, answers: example.answers})
}
UNWIND $attributes AS row
WITH reader, row, head([a IN kept WHERE a.kind = row.kind AND a.name = row.name]) AS found
CALL (reader, row, found) {
  WITH found WHERE found IS NOT NULL
  RETURN found AS attribute
  UNION ALL
  WITH found WHERE found IS NULL
  CREATE (reader)-[:HAS]->(attribute:Attribute {kind: row.kind, name: row.name})
  RETURN attribute
}
SET attribute.count = row.count
WITH collect(attribute) AS attributes
UNWIND $associations AS row
WITH attributes[row.first] AS first, attributes[row.second] AS second, row
CREATE (first)-[:ASSOCIATED {together: row.together, jaccard: row.jaccard}]->(second)
WITH CASE WHEN first.kind IN $read THEN [first, second] ELSE [second, first] END AS ends
WITH ends[0] AS attribute, collect(ends[1].name) AS learned
SET attribute.learned = [attribute.name] + learned
