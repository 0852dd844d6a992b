// Keep what the reader found for one question, and for the $most that were asked before it.
CALL () {
  MATCH (old:Readings:Cache)
  WITH old ORDER BY old.key <> $key DESC, old.saved DESC
  WITH collect(old) AS all
  FOREACH (old IN [n IN all WHERE n.key = $key] + all[$most..] | DELETE old)
}
CREATE (:Readings:Cache {name: 'readings', key: $key, entries: $entries, saved: timestamp()})
