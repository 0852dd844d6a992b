// Write joins for Cypher users. Each of $rows is [name, kind, [[key, reason], ...]].
UNWIND $rows AS row
CREATE (identity:JoinedName:Cache {name: row[0], kind: row[1], stamp: $stamp})
WITH identity, row
UNWIND row[2] AS spelling
MATCH (n:Entity {key: spelling[0]})
CREATE (n)-[:SPELLING_OF {reason: spelling[1]}]->(identity)
