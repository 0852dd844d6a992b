// The verbs that entail $verb. A cause changes the subject (kill, die), so it is left out.
// A user's own edge needs neither a kind nor a score.
MATCH (other:Verb)-[link:ENTAILS]->(:Verb {name: $verb})
WHERE coalesce(link.score, 1) >= $least AND coalesce(link.kind, '') <> 'cause'
RETURN other.name AS verb, max(coalesce(link.score, 1)) AS score
ORDER BY score DESC, verb
