// How documents speak of each of $keys: the heads of its mentions, the $addresses that open them, whether something
// happens in it, and what it is said to be. For one with $few mentions, the shorter names beside it in an event.
CYPHER replan=skip
UNWIND $keys AS key
MATCH (n:Entity {key: key})
WITH key,
  COLLECT {
    MATCH (n)<-[r:SUBJECT|OBJECT|ROLE]-()
    WITH r.head AS head, left(r.mention, 4) AS opening, r.role = 'in' AS located, count(*) AS times
    WITH head, CASE WHEN opening =~ $addresses THEN opening END AS address, located, sum(times) AS times
    RETURN [head, address, located, times]
  } AS mentions,
  COLLECT {
    MATCH (n)<-[:SUBJECT]-(e) WHERE e.name CONTAINS ' be ' AND e.modality = 'actual' AND NOT e.negated
    MATCH (e)-[:VERB]->(v) WITH e, v.name AS verb WHERE verb = 'be'
    MATCH (e)-[r:OBJECT]->(what) WHERE NOT what.named
    WITH r.head AS head, count(*) AS times
    RETURN [head, times]
  } AS descriptions,
  CASE WHEN key CONTAINS ' ' AND COUNT { (n)<--() } < $few THEN COLLECT {
    MATCH (n)<-[:SUBJECT|OBJECT|ROLE]-()-[:SUBJECT|OBJECT|ROLE]->(other) WHERE key STARTS WITH other.key + ' '
    RETURN DISTINCT other.key
  } ELSE [] END AS beside
RETURN collect([key, mentions, descriptions, beside]) AS usage
