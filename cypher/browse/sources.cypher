// The $limit largest sources, with how many documents and sequences each holds.
MATCH (source:Source)
WITH source, COUNT { (source)-[:HAS]->() } AS size ORDER BY size DESC, source.name LIMIT $limit
CALL (source) {
  MATCH (source)-[:HAS]->(d:Document)
  RETURN count(d) AS documents, min(d.date) AS first, max(d.date) AS last
}
RETURN source.name AS name, documents, COUNT { (source)-[:HAS]->(:Sequence) } AS sequences, first, last
