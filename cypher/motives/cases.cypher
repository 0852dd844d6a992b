// The cases that $story has taught M.
MATCH (:Story {name: $story})-[:HAS]->(example:Example)
RETURN elementId(example) AS id, example.who AS who, example.motive AS motive, example.place AS place,
       example.lines AS lines
