// Copy a user's labels and properties from old nodes to their successors. A node with no successor is copied whole,
// as a Retired node of the new document.
UNWIND $attached AS row
MATCH (old) WHERE elementId(old) = row.id
CALL (row, old) {
  MATCH (heir) WHERE elementId(heir) = row.heir RETURN heir
  UNION ALL
  MATCH (d:Document {key: row.key}) WHERE row.heir IS NULL
  CREATE (d)-[:HAD]->(heir:Retired) SET heir = properties(old), heir.sentence = row.text
  RETURN heir
}
FOREACH (name IN row.names | SET heir[name] = old[name])
FOREACH (label IN row.labels | SET heir:$(label))
RETURN row.id AS id, elementId(heir) AS heir
