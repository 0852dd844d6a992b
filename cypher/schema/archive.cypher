// The marker and the archive. Sentences and events are reached through their document and need no index.
CREATE CONSTRAINT kb_marker IF NOT EXISTS FOR (n:KnowledgeBase) REQUIRE n.name IS UNIQUE;
CREATE CONSTRAINT kb_source IF NOT EXISTS FOR (n:Source) REQUIRE n.name IS UNIQUE;
CREATE CONSTRAINT kb_document IF NOT EXISTS FOR (n:Document) REQUIRE n.key IS UNIQUE;
CREATE CONSTRAINT kb_verb IF NOT EXISTS FOR (n:Verb) REQUIRE n.name IS UNIQUE;
CREATE CONSTRAINT kb_entity IF NOT EXISTS FOR (n:Entity) REQUIRE n.key IS UNIQUE;
CREATE INDEX kb_document_hash IF NOT EXISTS FOR (n:Document) ON (n.hash);
CREATE INDEX kb_document_model IF NOT EXISTS FOR (n:Document) ON (n.model);
CREATE INDEX kb_alias_document IF NOT EXISTS FOR ()-[r:SAME_AS]-() ON (r.document);
CREATE FULLTEXT INDEX kb_text IF NOT EXISTS FOR (n:Sentence|Passage) ON EACH [n.name]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'english'}};
