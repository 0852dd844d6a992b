// One declaration for a pair of names, and the ways to find a name of several words other than by its start.
CREATE CONSTRAINT kb_declaration_key IF NOT EXISTS FOR (declaration:Declaration) REQUIRE declaration.key IS UNIQUE;
CREATE INDEX kb_entity_backwards IF NOT EXISTS FOR (n:Entity) ON (n.backwards);
CREATE INDEX kb_entity_initials IF NOT EXISTS FOR (n:Entity) ON (n.initials);
