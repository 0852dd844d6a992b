// The verbs that $verb entails, causes aside.
MATCH (:Verb {name: $verb})-[link:ENTAILS]->(other:Verb)
WHERE coalesce(link.score, 1) >= $least AND coalesce(link.kind, '') <> 'cause'
RETURN other.name AS verb, max(coalesce(link.score, 1)) AS score
ORDER BY score DESC, verb
