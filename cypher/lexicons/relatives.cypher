// The verbs that entail $verb, that it entails, and that are its opposite. A user's own edge needs no kind or score.
// VerbOcean's opposites were mined from the web, and are too loose to turn an answer into "no".
MATCH (verb:Verb {name: $verb})-[link:ENTAILS|OPPOSITE_OF]-(other:Verb)
WITH other, link, verb, coalesce(link.score, 1) AS score, coalesce(link.kind, '') AS kind
WHERE score >= $least AND NOT kind IN ['cause', 'opposite-of']
WITH other.name AS name, max(score) AS score, CASE
  WHEN type(link) = 'OPPOSITE_OF' THEN 'opposite'
  WHEN startNode(link) = verb THEN 'entailed'
  WHEN kind = 'entailment' THEN 'presupposing'
  ELSE 'entailing'
END AS relation
ORDER BY score DESC, name
RETURN relation, collect(name) AS verbs
