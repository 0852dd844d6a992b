// Some $limit documents in scope, which is all of them if there are fewer.
MATCH (d:Document)
WHERE ($sources IS NULL OR d.source IN $sources)
  AND ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
  AND all(field IN keys($fields) WHERE toLower(d[field]) = toLower($fields[field]))
RETURN elementId(d) AS node, properties(d) AS document LIMIT $limit
