// Add sentences to a story.
MATCH (story:Story {name: $story})
UNWIND $rows AS row
CREATE (story)-[:TOLD]->(:Line {position: row.position, name: row.text})
