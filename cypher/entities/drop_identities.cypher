// Drop the joins that were written for Cypher users.
MATCH (identity:Identity:Cache)
DETACH DELETE identity
