// The documents and sequences under these keys, and the documents whose keys start with one of $stems.
// The plan is fixed, so it is not made again as the graph grows.
CYPHER replan=skip
CALL () {
  UNWIND $keys AS key MATCH (n:Document {key: key}) USING INDEX SEEK n:Document(key) RETURN n
  UNION ALL UNWIND $keys AS key MATCH (n:Sequence {key: key}) USING INDEX SEEK n:Sequence(key) RETURN n
  UNION ALL UNWIND $stems AS stem MATCH (n:Document) USING INDEX SEEK n:Document(key) WHERE n.key STARTS WITH stem RETURN n
}
RETURN elementId(n) AS node, n.key AS key, n.source AS source, n.id AS id, n.hash AS hash, n.read_from AS read_from,
  n.extractor AS extractor, n.model AS model, COUNT { (n)-->() } AS parts
