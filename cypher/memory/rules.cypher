// What follows for $verbs by the MCN paper's rules, or with $backward what precedes them.
//   (I)  e' entails l, and l happens before r: so e' happens before r.
//   (II) e' entails r, and l happens before r: so l happens before e'.
// The asked verb's end uses one rule and the far end the other. A path with no entailment is the relation itself.
UNWIND $verbs AS name
MATCH (:Verb {name: name})-[own:ENTAILS*0..1]->(near:Verb)-[r:HAPPENS_BEFORE]-(far:Verb)
WHERE (endNode(r) = near) = $backward AND r.learned IS NULL AND ($sources IS NULL OR r.source IN $sources)
CALL (own, far) {
  RETURN far AS other, own AS entailments
  UNION ALL
  WITH own, far WHERE own = []
  MATCH (other:Verb)-[link:ENTAILS]->(far) RETURN other, [link] AS entailments
}
WITH * WHERE all(link IN entailments WHERE coalesce(link.score, 1) >= $least AND coalesce(link.kind, '') <> 'cause')
RETURN name AS verb, collect(DISTINCT [
  other.name,
  CASE WHEN entailments = [] THEN 0 WHEN (own <> []) <> $backward THEN 1 ELSE 2 END,
  elementId(startNode(r)), elementId(endNode(r))
]) AS found
