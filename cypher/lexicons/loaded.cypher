// The lexicons that are in the graph, each with the hash of its links.
MATCH (lexicon:Lexicon)
RETURN lexicon.name AS name, lexicon.hash AS hash
