// The $limit entities on each side of $key in the index's order, as [key, name].
RETURN COLLECT { MATCH (n:Entity) WHERE n.key >= $key RETURN [n.key, n.name] ORDER BY n.key LIMIT $limit }
     + COLLECT { MATCH (n:Entity) WHERE n.key < $key RETURN [n.key, n.name] ORDER BY n.key DESC LIMIT $limit } AS names
