// The first $limit stories, by name.
MATCH (story:Story)
RETURN story.name AS name
ORDER BY name LIMIT $limit
