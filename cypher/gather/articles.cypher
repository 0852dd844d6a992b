// For each document whose id is in $documents: its id, and its sentences before position $depth as [id, text, position].
UNWIND $documents AS node
MATCH (d:Document) WHERE elementId(d) = node
RETURN collect([node, COLLECT {
  MATCH (d)-[:HAS_SENTENCE]->(s) WHERE s.position < $depth
  RETURN [elementId(s), s.name, s.position] ORDER BY s.position
}]) AS articles
