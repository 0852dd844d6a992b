// The documents whose ids are $ids, each with its sentences and passages in order, as [block, text, kind].
MATCH (d:Document) WHERE elementId(d) IN $ids
RETURN properties(d) AS document, COLLECT {
  MATCH (d)-[:HAS_SENTENCE|HAS_PASSAGE]->(p:Sentence|Passage) WHERE p.block >= 0
  RETURN [p.block, p.name, coalesce(p.kind, 'prose')] ORDER BY p.block, p.position
} AS parts
ORDER BY d.key
