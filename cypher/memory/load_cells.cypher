// Some cells of a fit's index.
MATCH (:Fit:Cache {key: $key, stamp: $stamp})-[:HAS]->(c:Cell) WHERE c.number IN $numbers
RETURN c.number AS number, c.entries AS entries, c.vectors AS vectors
