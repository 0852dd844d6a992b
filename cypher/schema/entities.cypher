// One declaration for a pair of names.
CREATE CONSTRAINT kb_declaration_key IF NOT EXISTS FOR (declaration:Declaration) REQUIRE declaration.key IS UNIQUE;
