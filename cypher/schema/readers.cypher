// A reader's attributes and examples are reached through the reader and need no index.
CREATE CONSTRAINT kb_reader IF NOT EXISTS FOR (n:Reader) REQUIRE n.name IS UNIQUE;
