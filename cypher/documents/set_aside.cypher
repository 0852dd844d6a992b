// Free these documents' keys for their successors. The same transaction goes on to delete them.
UNWIND $keys AS key
MATCH (d:Document {key: key})
CALL (key) {
  MATCH ()-[alias:SAME_AS {document: key}]->()
  SET alias.document = 'old ' + key
}
SET d.key = 'old ' + key
RETURN elementId(d) AS id
