// Delete a story with its things, facts and sentences.
MATCH (story:Story {name: $story})
CALL (story) {
    MATCH (story)-[:HAS|TOLD]->(part)
    DETACH DELETE part
}
DETACH DELETE story
RETURN count(*) AS deleted
