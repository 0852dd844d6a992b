// Every document of these sources, with each event's name, verb and sentence, and those of its subject's next event.
MATCH (d:Document) WHERE $sources IS NULL OR d.source IN $sources
RETURN d.key AS key, coalesce(d.id, d.name) AS id, d.date AS date,
  COLLECT { MATCH (d)-[:HAS_SENTENCE]->(s) RETURN s.name ORDER BY s.position } AS sentences,
  COLLECT {
    MATCH (d)-[:HAS_SENTENCE]->(s)<-[:STATED_IN]-(e)-[:PRECEDES {cue: 'actor'}]->(next)-[:STATED_IN]->(later)
    MATCH (e)-[:VERB]->(v), (next)-[:VERB]->(w)
    RETURN [e.name, v.name, s.position, w.name, later.position] ORDER BY e.position
  } AS successions
