// Who does $verb to what, going by $sample of its events in scope: the $limit groups with the same parties that say
// most. Those are about names, often reported, told early in a document, and facts. A name that "it" or "the
// firm" was taken to mean counts little.
MATCH (v:Verb)<-[:VERB]-(e) WHERE v.name = $verb OR (v.name = $head AND v.name + ' ' + e.particle = $verb)
MATCH (e)-[:STATED_IN]->(s)<-[:HAS_SENTENCE]-(d:Document)
WHERE ($sources IS NULL OR d.source IN $sources)
  AND ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
  AND all(field IN keys($fields) WHERE toLower(d[field]) = toLower($fields[field]))
WITH e, s LIMIT $sample
MATCH (e)-[:SUBJECT]->(doer)
OPTIONAL MATCH (e)-[r:OBJECT]->(what)
WITH e, s, doer, what, CASE WHEN what.named AND r.mention = toLower(r.mention) THEN 0.05 ELSE 1.0 END AS sure,
  CASE WHEN what.named THEN what
  ELSE head([(e)-[:ROLE]->(other) WHERE other.named AND other <> doer | other]) END AS other
ORDER BY s.position
WHERE what IS NULL OR what <> doer
WITH doer, what, other, collect([elementId(e), elementId(s)])[..$reports] AS events,
  sum(CASE WHEN e.modality = 'actual' AND NOT e.negated THEN 1.6 ELSE 1.0 END * sure / (2 + s.position)) AS prominence
RETURN events
ORDER BY sqrt(prominence) * CASE WHEN doer.named THEN 4 ELSE 1 END
  * CASE WHEN what.named THEN 4 WHEN other IS NOT NULL THEN 2 ELSE 1 END DESC,
  COUNT { (what)<-[:SUBJECT]-() } DESC, doer.key, what.key
LIMIT $limit
