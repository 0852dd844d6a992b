// Whether there is an archive to ask, and whether WordNet's links are there to widen its verbs.
RETURN EXISTS { MATCH (:Document) } AS documents, EXISTS { MATCH (:Lexicon {name: 'wordnet'}) } AS wordnet
