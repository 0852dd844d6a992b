// What users and documents say of the names with these $keys: who is the same, and who is not.
// An alias that documents give to several entities links none of them.
MATCH (declaration:Declaration)
UNWIND [0, 1] AS side
WITH declaration, side
WHERE declaration.keys[side] IN $keys
RETURN declaration.keys[side] AS key, declaration.names[side] AS name, declaration.same AS same,
       declaration.keys[1 - side] AS other_key, declaration.names[1 - side] AS other_name
ORDER BY other_name
UNION
MATCH (entity:Entity)-[link:SAME_AS]-(other:Entity)
WHERE entity.key IN $keys
WITH DISTINCT entity, other, startNode(link) AS alias
WHERE COUNT { MATCH (alias)-[:SAME_AS]->(full) RETURN DISTINCT full } = 1
RETURN entity.key AS key, entity.name AS name, true AS same, other.key AS other_key, other.name AS other_name
ORDER BY other_name
