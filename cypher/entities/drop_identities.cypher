// Drop the joins that were written for Cypher users.
MATCH (identity:JoinedName:Cache)
DETACH DELETE identity
