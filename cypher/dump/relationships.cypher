// Every relationship between the nodes of dump/nodes, in pages: those of one type that leave $span neighbouring nodes.
MATCH (n)
WITH DISTINCT id(n) / $span * $span AS first
CALL (first) {
  UNWIND range(first, first + $span - 1) AS id
  MATCH (a) WHERE id(a) = id AND ($export OR NOT a:Cache|KnowledgeBase)
  MATCH (a)-[r]->(b) WHERE $export OR NOT b:Cache|KnowledgeBase
  RETURN type(r) AS type, collect(CASE WHEN $export THEN elementId(a) ELSE id END) AS starts,
    collect(CASE WHEN $export THEN elementId(b) ELSE id(b) END) AS ends, collect(properties(r)) AS properties
}
RETURN type, starts, ends, properties
