// The sentences of $story at $positions.
MATCH (:Story {name: $story})-[:TOLD]->(line:Line)
WHERE line.position IN $positions
RETURN line.position AS position, line.name AS text
