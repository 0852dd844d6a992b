// The $limit earliest sentences of documents in scope that hold $spelling, which the Lucene query $text finds. A name
// may be no party there: "the Acme deal". With over $hits there are none, since the index would choose among them.
CALL () {
  CALL db.index.fulltext.queryNodes('kb_text', $text, {limit: $hits + 1}) YIELD node
  RETURN collect(node) AS nodes
}
UNWIND CASE WHEN size(nodes) > $hits THEN [] ELSE nodes END AS s
MATCH (d:Document)-[:HAS_SENTENCE]->(s)
WHERE s.name CONTAINS $spelling
  AND ($sources IS NULL OR d.source IN $sources)
  AND ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
  AND all(field IN keys($fields) WHERE toLower(d[field]) = toLower($fields[field]))
RETURN elementId(s) AS sentence, d.title AS title
ORDER BY s.position, d.key LIMIT $limit
