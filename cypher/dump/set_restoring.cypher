// While $restoring is set, the graph is incomplete and only a restore may touch it.
MATCH (m:KnowledgeBase {name: 'kb'})
SET m.restoring = $restoring
