// The $limit most mentioned entities, proper names first, and the events that join two of them.
CALL () {
  MATCH (n:Entity) WHERE n.named
  RETURN n, COUNT { (n)<-[:SUBJECT]-() } + COUNT { (n)<-[:OBJECT]-() } AS mentions
  ORDER BY mentions DESC, n.key LIMIT $limit
  UNION ALL
  MATCH (n:Entity) WHERE NOT n.named WITH n LIMIT 1000
  RETURN n, COUNT { (n)<-[:SUBJECT]-() } + COUNT { (n)<-[:OBJECT]-() } AS mentions
  ORDER BY mentions DESC, n.key LIMIT $limit
}
WITH collect(n)[..$limit] AS top
UNWIND top AS n
RETURN n.name AS name, n.named AS named, COUNT { (n)<-[:SUBJECT]-() } + COUNT { (n)<-[:OBJECT]-() } AS mentions,
  COLLECT { MATCH (n)<-[:SUBJECT|OBJECT]-(e:Event) RETURN elementId(e) LIMIT 3 } AS events,
  COLLECT {
    MATCH (n)<-[:SUBJECT]-(e:Event) WITH e LIMIT $sample
    MATCH (e)-[:OBJECT|ROLE]->(other) WHERE other IN top AND other <> n
    RETURN [other.name, elementId(e)]
  } AS links
