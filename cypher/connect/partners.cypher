// For each of $names, a list of keys: with how many other proper names it shares an event, counted up to $enough.
UNWIND $names AS keys
RETURN COUNT {
  MATCH (a:Entity)<-[:SUBJECT|OBJECT|ROLE]-()-[:SUBJECT|OBJECT|ROLE]->(b)
  WHERE a.key IN keys AND b.named AND NOT b.key IN keys
  RETURN DISTINCT b LIMIT $enough
} AS partners
