// The marker that makes this database a knowledge base.
MATCH (m:KnowledgeBase {name: 'kb'})
RETURN m.format AS format, m.schema AS schema, m.restoring AS restoring, m.upgrading AS upgrading
