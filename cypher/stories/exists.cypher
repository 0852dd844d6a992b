// One row if there is a story called $story, with its length.
MATCH (story:Story {name: $story})
RETURN story.sentences AS sentences
