// Set a story's state, creating the story if need be, and add its new sentences.
MERGE (story:Story {name: $story})
SET story += $state
FOREACH (line IN $lines | CREATE (story)-[:TOLD]->(:Line {position: line.position, name: line.text}))
