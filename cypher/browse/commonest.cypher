// The $limit most mentioned proper names, and the verbs with most events that are not $idle.
RETURN COLLECT {
  MATCH (n:Entity) WHERE n.named
  WITH n, COUNT { (n)<-[:SUBJECT]-() } + COUNT { (n)<-[:OBJECT]-() } + COUNT { (n)<-[:ROLE]-() } AS mentions
  WHERE mentions > 0
  RETURN [n.key, n.name, mentions] ORDER BY mentions DESC, n.key LIMIT $limit
} AS names, COLLECT {
  MATCH (v:Verb) WHERE NOT v.name IN $idle
  WITH v, COUNT { (v)<-[:VERB]-() } AS events WHERE events > 0
  RETURN [v.name, events] ORDER BY events DESC, v.name LIMIT $limit
} AS verbs
