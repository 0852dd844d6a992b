// Where everything is now, in each story.
MATCH (story:Story)-[:HAS]->(thing)-[fact:FACT]->(place)
WHERE fact.relation IN ['at', 'held by'] AND fact.until IS NULL AND NOT fact.negated
RETURN story.name AS story, thing.name AS thing, fact.relation AS relation, place.name AS place
ORDER BY story, thing LIMIT 50
