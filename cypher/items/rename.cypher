// Name these entities by the spellings that are left, if the one that they had has gone.
UNWIND $ids AS id
MATCH (n:Entity) WHERE elementId(n) = id
WITH n WHERE NOT EXISTS { (n)<-[r:SUBJECT|OBJECT|ROLE]-() WHERE r.entity = n.name }
CALL (n) {
  MATCH (n)-[r:SUBJECT|OBJECT|ROLE|SAME_AS]-() WHERE r.entity IS NOT NULL
  RETURN max(CASE WHEN r:SAME_AS AND startNode(r) = n THEN r.alias ELSE r.entity END) AS name
}
SET n.name = coalesce(name, n.name)
