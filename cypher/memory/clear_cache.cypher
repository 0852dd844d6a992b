// Drop a few cells that belong to no fit; with $everything, a few of all that was fitted, embedded or read, fits first.
CALL () {
  MATCH (n:Fit:Cache) WHERE $everything RETURN n
  UNION ALL MATCH (n:Cell:Cache) WHERE NOT EXISTS { (:Fit)-[:HAS]->(n) } RETURN n
  UNION ALL MATCH (n:Vectors:Cache) WHERE $everything RETURN n
  UNION ALL MATCH (n:Readings:Cache) WHERE $everything RETURN n
  UNION ALL MATCH (n:Chains:Cache) WHERE $everything RETURN n
  UNION ALL MATCH (n:History:Cache) WHERE $everything RETURN n
}
WITH n LIMIT 16
DETACH DELETE n
RETURN count(*) AS deleted
