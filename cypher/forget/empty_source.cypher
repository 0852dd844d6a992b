// Delete a source that no longer holds anything.
MATCH (s:Source {name: $name}) WHERE NOT EXISTS { (s)-[:HAS]->(:Document|Sequence) }
DETACH DELETE s
