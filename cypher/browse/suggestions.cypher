// The $limit most mentioned proper names whose key starts with $key or has it as its last words, and the commonest verbs
// that start with $word. $backwards is the key's letters in reverse.
RETURN COLLECT {
  CALL () {
    MATCH (n:Entity) WHERE n.key STARTS WITH $key RETURN n LIMIT $sample
    UNION
    MATCH (n:Entity) WHERE n.backwards STARTS WITH $backwards AND right(n.key, size($key) + 1) = ' ' + $key
    RETURN n LIMIT $sample
  }
  WITH n, COUNT { (n)<-[:SUBJECT]-() } + COUNT { (n)<-[:OBJECT]-() } + COUNT { (n)<-[:ROLE]-() } AS mentions
  WHERE n.named AND mentions > 0
  RETURN [n.key, n.name, mentions] ORDER BY mentions DESC, n.key LIMIT $limit
} AS names, COLLECT {
  MATCH (v:Verb) WHERE toLower(v.name) STARTS WITH $word
  WITH v, COUNT { (v)<-[:VERB]-() } AS events WHERE events > 0
  RETURN [v.name, events] ORDER BY events DESC, v.name LIMIT $limit
} AS verbs
