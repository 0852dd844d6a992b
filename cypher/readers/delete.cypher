// Remove the reader $name with its attributes and examples. One row if there was one.
MATCH (reader:Reader {name: $name})
CALL (reader) {
  MATCH (reader)-[:HAS]->(part:Attribute|Example)
  DETACH DELETE part
}
DETACH DELETE reader
RETURN true AS deleted
