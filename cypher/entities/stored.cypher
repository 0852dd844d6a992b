// Those of $keys that the archive holds.
MATCH (entity:Entity)
WHERE entity.key IN $keys
RETURN entity.key AS key
