// What users have declared, with whether each of the two names is stored; and how many entities there are.
CALL () { MATCH (n:Entity) RETURN count(n) AS entities }
RETURN entities, COLLECT {
  MATCH (d:Declaration)
  RETURN [d.keys, d.names, [key IN d.keys | EXISTS { (:Entity {key: key}) }], d.same] ORDER BY d.key
} AS declarations
