// Each document of prose, as its key and what changes when it is read anew; the keys of those out of scope; and the
// number of edges from events.
MATCH (d:Document) WHERE coalesce(d.model, '') <> $table
WITH d, ($sources IS NULL OR d.source IN $sources)
  AND ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
  AND all(field IN keys($fields) WHERE toLower(d[field]) = toLower($fields[field])) AS within
WITH collect(d.key + ' ' + right(elementId(d), 9) + left(coalesce(d.hash, ''), 9) + coalesce(toString(d.extractor), '')) AS marks,
  collect(CASE WHEN within THEN null ELSE d.key END) AS outside
RETURN marks, outside, COUNT { (:Event)-[:PRECEDES]->() } AS edges
