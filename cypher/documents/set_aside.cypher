// Free these documents' keys for their successors, and delete the aliases that they state. The same transaction goes
// on to delete the rest of them.
UNWIND keys($successors) AS key
MATCH (d:Document {key: key})
CALL (key) {
  MATCH (a)-[alias:SAME_AS {document: key}]->(b)
  DELETE alias
  RETURN collect(elementId(a)) + collect(elementId(b)) AS touched
}
SET d.key = key + ' gives way to ' + $successors[key]
RETURN elementId(d) AS id, touched
