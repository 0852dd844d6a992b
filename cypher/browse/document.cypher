// The document or sequence of $source whose id or name is $name. Of several, one with a sentence that starts $holding.
MATCH (source:Source)-[:HAS]->(d:Document|Sequence)
WHERE ($source IS NULL OR source.name = $source) AND (d.id = $name OR d.name = $name)
WITH d ORDER BY EXISTS { (d)-[:HAS_SENTENCE]->(s) WHERE s.name STARTS WITH $holding } DESC, d.id = $name DESC, d.key
LIMIT 1
RETURN elementId(d) AS node, properties(d) AS document, COLLECT {
  MATCH (d)-[:HAS_SENTENCE|HAS_PASSAGE]->(p) WHERE p.block >= 0
  RETURN [elementId(p), p.name, coalesce(p.kind, 'prose'), p.block] ORDER BY p.block, p.position
} AS parts, COLLECT {
  MATCH (d)-[:HAS]->(s:Step)
  RETURN [s.name, toString(coalesce(s.time, s.date)), toString(s.resource)] ORDER BY s.position
} AS steps
