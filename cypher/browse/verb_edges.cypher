// The $limit surest edges of each type and direction between $verb and other verbs. A user's own come first.
MATCH (v:Verb {name: $verb})-[r:ENTAILS|HAPPENS_BEFORE|OPPOSITE_OF]-(other:Verb)
WHERE other <> v AND NOT coalesce(r.kind, '') IN ['cause', 'opposite-of']
WITH type(r) AS type, startNode(r) = v OR type(r) = 'OPPOSITE_OF' AS outward, other, r
ORDER BY r.score DESC, COUNT { (other)<-[:VERB]-() } DESC, other.name
WITH type, outward, other, head(collect(coalesce(r.source, 'a user'))) AS source
RETURN type, outward, collect([other.name, source])[..$limit] AS verbs
ORDER BY type, outward
