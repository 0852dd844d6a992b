// For the documents with these keys: their opening sentences, and their events with the edges that leave each. An event
// is a list, laid out as graph.memory_chains.NarratedEvent, and all come in one row because the driver's cost is by the row.
CYPHER replan=skip
UNWIND $keys AS key
MATCH (d:Document {key: key})
RETURN collect([
  key,
  COLLECT { MATCH (d)-[:HAS_SENTENCE]->(s) WHERE s.position < $sentences RETURN s.name ORDER BY s.position },
  COLLECT {
    MATCH (d)-[:HAS_SENTENCE]->(s)<-[:STATED_IN]-(e)-[:VERB]->(v)
    WHERE e.nominal IS NULL AND NOT v.name IN $uneventful OR COUNT { (e)-[:PRECEDES]-() } > 0
    RETURN [
      elementId(e), s.position, v.name, coalesce(e.modality, 'actual') = 'actual' AND NOT coalesce(e.negated, false),
      head([(e)-[r:SUBJECT]->(n) | [coalesce(r.entity, n.name), coalesce(n.named, false)]]),
      head([(e)-[r:OBJECT]->() | r.head] + COLLECT {
        MATCH (e)-[r:ROLE]->(n) WHERE NOT (n.named OR r.role IN ['time', 'amount', 'of']) AND s.name CONTAINS r.mention
        RETURN r.head ORDER BY size(split(substring(s.name, e.start), r.mention)[0]), r.head LIMIT 1
      }),
      [(e)-[r:PRECEDES]->(next) | [elementId(next), r.cue]], e.particle
    ] ORDER BY e.position
  }
]) AS documents
