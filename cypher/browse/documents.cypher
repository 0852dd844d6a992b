// One page of the documents and sequences in scope, newest first. A sequence has the day of its first step.
MATCH (source:Source)-[:HAS]->(d:Document|Sequence) WHERE $sources IS NULL OR source.name IN $sources
WITH d, CASE WHEN d:Sequence THEN head([(d)-[:HAS]->(s {position: 0}) | s.date]) ELSE d.date END AS day
WHERE ($since IS NULL OR day >= $since) AND ($until IS NULL OR day <= $until)
  AND all(field IN keys($fields) WHERE toLower(d[field]) = toLower($fields[field]))
WITH d, day ORDER BY day IS NULL, day DESC, d.source, size(d.id), d.id, d.key
WITH collect([d, day]) AS found
RETURN size(found) AS total, COLLECT {
  UNWIND found[$start..$end] AS row
  WITH row[0] AS d, row[1] AS day
  RETURN [coalesce(d.id, d.name), d.source, day, coalesce(d.precision, 'day'), d.title,
    head([(d)-[:HAS_SENTENCE|HAS]->(s {position: 0}) | left(s.name, 200)])]
} AS documents
