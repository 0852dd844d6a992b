// Mark the database, and record which constraints and indexes it has.
MERGE (m:KnowledgeBase {name: 'kb'})
ON CREATE SET m.format = $format
SET m.schema = $schema
