// What changes when joins may, short of a removal, which drops them; and the stamp of those that are written.
CALL () { MATCH (n:Entity) RETURN count(n) AS entities }
CALL () { MATCH (n:Event) RETURN count(n) AS events }
CALL () { MATCH ()-[r:SAME_AS]->() RETURN count(r) AS aliases }
RETURN [entities, events, aliases] + COLLECT { MATCH (d:Declaration) RETURN d.name ORDER BY d.key } AS state,
  head(COLLECT { MATCH (identity:JoinedName:Cache) RETURN identity.stamp LIMIT 1 }) AS written
