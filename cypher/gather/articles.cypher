// The sentences of the documents whose ids are $documents, as far as position $depth, each as [id, text, position].
UNWIND $documents AS node
MATCH (d:Document) WHERE elementId(d) = node
RETURN node, COLLECT {
  MATCH (d)-[:HAS_SENTENCE]->(s) WHERE s.position < $depth
  RETURN [elementId(s), s.name, s.position] ORDER BY s.position
} AS sentences
