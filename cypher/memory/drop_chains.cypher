// Drop these parts of what was read, or with no $keys all of it.
MATCH (n:Chains:Cache) WHERE $keys IS NULL OR n.key IN $keys
DETACH DELETE n
