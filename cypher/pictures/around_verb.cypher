// The subjects and objects of a verb's first $limit events.
MATCH (v:Verb {name: split($verb, ' ')[0]})
RETURN $verb AS name, COUNT { (v)<-[:VERB]-() } AS total,
  COLLECT {
    MATCH (v)<-[:VERB]-(e:Event) WHERE NOT $verb CONTAINS ' ' OR v.name + ' ' + e.particle = $verb
    WITH e LIMIT $limit
    MATCH (e)-[r:SUBJECT|OBJECT]->(other)
    RETURN [elementId(e), r:OBJECT, $verb, null, e.negated, e.modality, other.name, other.named]
  } AS parts
