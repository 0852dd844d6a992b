// A story's things, facts and lines are reached through the story and need no index.
CREATE CONSTRAINT kb_story IF NOT EXISTS FOR (n:Story) REQUIRE n.name IS UNIQUE;
CREATE INDEX kb_long_term IF NOT EXISTS FOR (n:LongTerm) ON (n.kind, n.name);
