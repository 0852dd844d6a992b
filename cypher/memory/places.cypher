// For up to $most sequences in scope: each step, with how many come before and after it. A step that only repeats the
// sequence's name is left out, since it stands for the whole.
MATCH (q:Sequence) WHERE ($sources IS NULL OR q.source IN $sources) AND NOT q.key IN $hidden
WITH q, COLLECT {
  MATCH (q)-[:HAS]->(s:Step) WHERE toLower(s.name) <> toLower(q.name)
    AND ($since IS NULL OR s.date >= $since) AND ($until IS NULL OR s.date <= $until)
  RETURN s ORDER BY s.position LIMIT 20
} AS steps WHERE size(steps) > 1
WITH q, steps ORDER BY q.key LIMIT $most
RETURN q.name AS scenario, [s IN steps | [
  s.name,
  COUNT { MATCH (t)-[:PRECEDES*1..20]->(s) WHERE t IN steps RETURN DISTINCT t },
  COUNT { MATCH (s)-[:PRECEDES*1..20]->(t) WHERE t IN steps RETURN DISTINCT t }
]] AS steps
