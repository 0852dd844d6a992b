// Every proper name. With $unindexed, those of several words that lack the properties by which they are found.
MATCH (n:Entity) WHERE n.named AND (NOT $unindexed OR (n.backwards IS NULL AND n.key CONTAINS ' '))
RETURN n.key AS key, n.name AS name
