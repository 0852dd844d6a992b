// Leave shared nodes as if the deleted documents had never been read. With $keep_attached, a node stays while a
// user's relationship holds it.
UNWIND $touched AS id
MATCH (n) WHERE elementId(n) = id
WITH n, CASE
  WHEN n:Entity THEN EXISTS { (n)<-[:SUBJECT|OBJECT|ROLE]-(:Event) }
    OR EXISTS { (n)-[alias:SAME_AS]-() WHERE alias.document IS NOT NULL }
  WHEN n:Source THEN EXISTS { (n)-[:HAS]->(:Document|Sequence) }
  WHEN n:Verb THEN EXISTS { (n)--() }
  ELSE true
END AS supported
CALL (n, supported) {
  WITH n WHERE NOT supported AND NOT ($keep_attached AND EXISTS { (n)--() })
  DETACH DELETE n
}
WITH n WHERE supported
WITH n WHERE n:Entity AND NOT EXISTS { (n)<-[r:SUBJECT|OBJECT|ROLE]-() WHERE r.entity = n.name }
CALL (n) {
  MATCH (n)-[r:SUBJECT|OBJECT|ROLE|SAME_AS]-() WHERE r.entity IS NOT NULL
  RETURN max(CASE WHEN r:SAME_AS AND startNode(r) = n THEN r.alias ELSE r.entity END) AS name
}
SET n.name = coalesce(name, n.name)
