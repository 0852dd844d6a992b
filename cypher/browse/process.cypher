// How often each step follows another in the sequences of $sources, with the median wait in seconds. Null stands for
// a case's start and its end. A case counts if it began in the period, and as it stood on the period's last day.
// Those whose keys are in $running have no end.
MATCH (source:Source)-[:HAS]->(q:Sequence) WHERE $sources IS NULL OR source.name IN $sources
MATCH (q)-[:HAS]->(opening {position: 0})
WHERE ($since IS NULL OR opening.date >= $since) AND ($until IS NULL OR opening.date <= $until)
MATCH (q)-[:HAS]->(s) WHERE $until IS NULL OR s.date <= $until
CALL (q, s) {
  OPTIONAL MATCH (s)-[:PRECEDES {cue: 'sequence'}]->(t)
  WITH s, t WHERE CASE WHEN t IS NULL THEN NOT q.key IN $running ELSE $until IS NULL OR t.date <= $until END
  RETURN s.name AS earlier, t.name AS later,
    duration.inSeconds(coalesce(s.time, s.date), coalesce(t.time, t.date)).seconds AS wait
  UNION ALL
  WITH s WHERE NOT EXISTS { ()-[:PRECEDES {cue: 'sequence'}]->(s) }
  RETURN null AS earlier, s.name AS later, null AS wait
}
WITH earlier, later, count(*) AS times, percentileCont(wait, 0.5) AS wait,
  collect(DISTINCT [q.name, q.source])[..$cases] AS cases
ORDER BY times DESC, earlier, later
RETURN collect([earlier, later, times, wait, cases]) AS moves
