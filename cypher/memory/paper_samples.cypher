// The MCN paper's samples: two events of one document, in text order, with the same object and, if $strict, the same
// subject. Arguments are head words. A sample is positive when the left verb happens before the right one and does not
// entail it. It is negative when no happens-before relation is listed and its left event also has a positive.
MATCH (d:Document)
CALL (d) {
  MATCH (d)-[:HAS_SENTENCE]->()<-[:STATED_IN]-(e:Event)-[o:OBJECT]->(object), (e)-[:VERB]->(verb)
  WHERE e.nominal IS NULL
  OPTIONAL MATCH (e)-[s:SUBJECT]->(subject)
  WITH object, collect({
    position: e.position, verb: verb, subject: subject, words: [toLower(coalesce(s.head, '')), verb.name, toLower(o.head)]
  }) AS events
  UNWIND events AS left
  UNWIND events AS right
  WITH left, right
  WHERE left.position < right.position AND left.verb <> right.verb AND (NOT $strict OR left.subject = right.subject)
  RETURN left.words AS left, right.words AS right, left.verb AS a, right.verb AS b
}
WITH DISTINCT left, right, a, b
WITH left, right, EXISTS { (a)-[r:HAPPENS_BEFORE]->(b) WHERE r.learned IS NULL } AS listed, EXISTS { (a)-[:ENTAILS]->(b) } AS entailed
WITH left,
  collect(CASE WHEN listed AND NOT entailed THEN right END) AS positives,
  collect(CASE WHEN NOT listed THEN right END) AS negatives
WHERE positives <> []
RETURN left, positives, negatives
ORDER BY left
