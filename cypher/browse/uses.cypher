// How many mentions the entities with $keys have, and how many events the verb $verb, or else its first word $head.
RETURN reduce(total = 0, mentions IN COLLECT {
  MATCH (n:Entity) WHERE n.key IN $keys
  RETURN COUNT { (n)<-[:SUBJECT]-() } + COUNT { (n)<-[:OBJECT]-() } + COUNT { (n)<-[:ROLE]-() }
} | total + mentions) AS mentions, reduce(total = 0, events IN COLLECT {
  MATCH (v:Verb) WHERE v.name IN [$verb, $head] RETURN COUNT { (v)<-[:VERB]-() }
} | total + events) AS events
