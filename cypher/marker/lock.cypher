// Hold the marker's write lock until this transaction ends.
MATCH (m:KnowledgeBase {name: 'kb'})
SET m.format = m.format
