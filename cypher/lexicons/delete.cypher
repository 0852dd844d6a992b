// Remove the lexicon $name: its links, and the verbs that nothing else uses.
MATCH (lexicon:Lexicon {name: $name})
DETACH DELETE lexicon
WITH count(*) AS deleted
MATCH (a:Verb)-[link {source: $name}]->(b:Verb)
DELETE link
WITH collect(a) + collect(b) AS verbs
UNWIND verbs AS verb
WITH DISTINCT verb
WHERE NOT EXISTS { (verb)--() }
DELETE verb
