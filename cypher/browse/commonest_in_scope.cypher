// The $limit most mentioned proper names, and the commonest verbs that are not $idle, in $sample events in scope.
MATCH (d:Document)
WHERE ($sources IS NULL OR d.source IN $sources)
  AND ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
  AND all(field IN keys($fields) WHERE toLower(d[field]) = toLower($fields[field]))
MATCH (d)-[:HAS_SENTENCE]->()<-[:STATED_IN]-(e)
WITH e LIMIT $sample
MATCH (e)-[:VERB|SUBJECT|OBJECT|ROLE]->(n) WHERE n.named OR (n:Verb AND NOT n.name IN $idle)
WITH n, count(*) AS times ORDER BY times DESC, n.name
RETURN collect(CASE WHEN n:Entity THEN [n.key, n.name, times] END)[..$limit] AS names,
  collect(CASE WHEN n:Verb THEN [n.name, times] END)[..$limit] AS verbs
