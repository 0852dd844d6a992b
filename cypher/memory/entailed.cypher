// What each of these verbs entails by its common senses. A cause is another event, and is left out.
UNWIND $verbs AS verb
RETURN verb, COLLECT {
  MATCH (:Verb {name: verb})-[link:ENTAILS]->(other:Verb)
  WHERE coalesce(link.score, 1) >= $least AND coalesce(link.kind, '') <> 'cause'
  RETURN other.name
} AS entailed
