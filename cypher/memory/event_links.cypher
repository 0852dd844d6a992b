// The events up to three links after these, or with $backward before them. `aside` marks one that is only
// listed in the same sentence, with no word for the order.
UNWIND $ids AS id
MATCH (e:Event) WHERE elementId(e) = id
CALL (e) {
  MATCH (e)-[links:PRECEDES*1..3]->(t) WHERE NOT $backward RETURN links, t
  UNION ALL
  MATCH (e)<-[links:PRECEDES*1..3]-(t) WHERE $backward RETURN links, t
}
MATCH (t)-[:VERB]->(v)
WHERE $everything OR EXISTS {
  (t)-[:STATED_IN]->()<-[:HAS_SENTENCE]-(d) WHERE ($sources IS NULL OR d.source IN $sources)
    AND ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
    AND all(field IN keys($fields) WHERE d[field] = $fields[field])
}
RETURN id AS event, elementId(t) AS other, v.name AS verb,
  head([(t)-[r:OBJECT]->() | r.head]) AS object, size(links) AS hops,
  any(link IN links WHERE link.cue = 'actor') AND EXISTS { (e)-[:STATED_IN]->()<-[:STATED_IN]-(t) } AS aside
