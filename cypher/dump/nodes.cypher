// Every node, in pages: those with the same labels among $span neighbouring ids. An $export has element ids, and also
// holds the marker and the caches.
MATCH (n)
WITH DISTINCT id(n) / $span * $span AS first
CALL (first) {
  UNWIND range(first, first + $span - 1) AS id
  MATCH (n) WHERE id(n) = id AND ($export OR NOT n:Cache|KnowledgeBase)
  RETURN labels(n) AS labels, collect(CASE WHEN $export THEN elementId(n) ELSE id END) AS ids,
    collect(properties(n)) AS properties
}
RETURN labels, ids, properties
