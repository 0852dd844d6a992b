// A lexicon is loaded once.
CREATE CONSTRAINT kb_lexicon_name IF NOT EXISTS FOR (lexicon:Lexicon) REQUIRE lexicon.name IS UNIQUE;
