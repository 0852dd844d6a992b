// One row if there is a story called $story.
MATCH (story:Story {name: $story})
RETURN story.name AS name
