// Add things to a story.
MATCH (story:Story {name: $story})
UNWIND $rows AS row
CREATE (story)-[:HAS]->(thing:Thing)
SET thing = row
RETURN row.key AS key, elementId(thing) AS id
