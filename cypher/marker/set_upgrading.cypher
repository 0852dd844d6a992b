// While $upgrading is set, it is the format that parts of the graph are still in. An older kb then refuses the graph.
MATCH (m:KnowledgeBase {name: 'kb'})
SET m.format = $format, m.upgrading = $upgrading
