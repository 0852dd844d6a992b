// Set a story's state, creating the story if need be.
MERGE (story:Story {name: $story})
SET story += $state
