// The $limit entities on each side of $key in the index's order.
MATCH (entity:Entity)
WHERE entity.key >= $key
RETURN entity.key AS key, entity.name AS name
ORDER BY key LIMIT $limit
UNION ALL
MATCH (entity:Entity)
WHERE entity.key < $key
RETURN entity.key AS key, entity.name AS name
ORDER BY key DESC LIMIT $limit
