// Delete $limit things and sentences of a story that has more than $most.
MATCH (story:Story {name: $story}) WHERE COUNT { (story)-->() } > $most
MATCH (story)-[:HAS|TOLD]->(part:Thing|Line)
WITH part LIMIT $limit
DETACH DELETE part
RETURN count(*) AS deleted
