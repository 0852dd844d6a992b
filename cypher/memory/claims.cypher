// The user's own edges that touch these verbs, their events, or the steps with these names.
CALL () {
  UNWIND $verbs AS name
  MATCH (:Verb {name: name})-[r:HAPPENS_BEFORE|NOT_BEFORE]-(:Verb)
  WHERE r:NOT_BEFORE OR r.learned IS NULL AND NOT EXISTS { (:Lexicon {name: r.source}) }
  RETURN r
  UNION
  UNWIND $verbs AS name
  MATCH (:Verb {name: name})<-[:VERB]-()-[r:PRECEDES|NOT_BEFORE]-(:Event) WHERE r:NOT_BEFORE OR NOT coalesce(r.cue, '') IN $cues
  RETURN r
  UNION
  UNWIND $steps AS name
  MATCH (:Step {name: name})-[r:PRECEDES|NOT_BEFORE]-(:Step) WHERE r:NOT_BEFORE OR NOT coalesce(r.cue, '') IN $cues
  RETURN r
}
WITH r, [startNode(r), endNode(r)] AS ends
WHERE all(n IN ends WHERE n.name IS NOT NULL) AND ($everything OR all(n IN ends WHERE any(
  owner IN [(n)-[:STATED_IN]->()<-[:HAS_SENTENCE]-(d:Document) | d {.*}] + [(q:Sequence)-[:HAS]->(n) | {source: q.source, date: n.date}]
  WHERE ($sources IS NULL OR owner.source IN $sources)
    AND ($since IS NULL OR owner.date >= $since) AND ($until IS NULL OR owner.date <= $until)
    AND all(field IN keys($fields) WHERE toLower(owner[field]) = toLower($fields[field])))))
RETURN r:NOT_BEFORE AS negative, [n IN ends | elementId(n)] AS nodes,
  [n IN ends | [
    n.name,
    CASE WHEN n:Verb THEN n.name ELSE head([(n)-[:VERB]->(v) | v.name]) END,
    head([(n)-[o:OBJECT]->() | o.head])
  ]] AS ends
ORDER BY ends
