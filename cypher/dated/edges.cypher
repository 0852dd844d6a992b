// The edges between verbs that were not learned from dates and end at one of $verbs.
UNWIND $verbs AS name
MATCH (a:Verb)-[r:HAPPENS_BEFORE|NOT_BEFORE]->(b:Verb {name: name}) WHERE r:NOT_BEFORE OR r.learned IS NULL
RETURN collect([a.name, b.name, CASE
  WHEN r:NOT_BEFORE THEN 'denied' WHEN EXISTS { (:Lexicon {name: r.source}) } THEN 'listed' ELSE 'added'
END]) AS others
