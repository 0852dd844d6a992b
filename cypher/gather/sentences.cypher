// The newest $limit sentences in scope that hold all $words and state an event of one of $verbs.
MATCH (v:Verb)<-[:VERB]-()-[:STATED_IN]->(s)
WHERE v.name IN $verbs AND all(word IN $words WHERE toLower(s.name) CONTAINS word)
WITH DISTINCT s
MATCH (s)<-[:HAS_SENTENCE]-(d:Document)
WHERE ($sources IS NULL OR d.source IN $sources)
  AND ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
  AND all(field IN keys($fields) WHERE toLower(d[field]) = toLower($fields[field]))
WITH s, d ORDER BY d.date IS NULL, d.date DESC, d.key, s.position LIMIT $limit
RETURN collect(elementId(s)) AS sentences
