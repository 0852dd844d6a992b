// Write the lexicon $name. $links maps a relationship type to rows of [from, to, kind, score],
// where from and to are positions in $verbs, so that each verb is looked up once.
CREATE (:Lexicon {name: $name, hash: $hash})
WITH 1 AS created
UNWIND $verbs AS name
MERGE (verb:Verb {name: name})
WITH collect(verb) AS verbs
CALL (verbs) {
  UNWIND $links.ENTAILS AS link
  WITH verbs[link[0]] AS a, verbs[link[1]] AS b, link
  CREATE (a)-[:ENTAILS {source: $name, kind: link[2], score: link[3]}]->(b)
}
CALL (verbs) {
  UNWIND $links.HAPPENS_BEFORE AS link
  WITH verbs[link[0]] AS a, verbs[link[1]] AS b, link
  CREATE (a)-[:HAPPENS_BEFORE {source: $name, kind: link[2], score: link[3]}]->(b)
}
CALL (verbs) {
  UNWIND $links.SIMILAR_TO AS link
  WITH verbs[link[0]] AS a, verbs[link[1]] AS b, link
  CREATE (a)-[:SIMILAR_TO {source: $name, kind: link[2], score: link[3]}]->(b)
}
CALL (verbs) {
  UNWIND $links.OPPOSITE_OF AS link
  WITH verbs[link[0]] AS a, verbs[link[1]] AS b, link
  CREATE (a)-[:OPPOSITE_OF {source: $name, kind: link[2], score: link[3]}]->(b)
}
CALL (verbs) {
  UNWIND $links.STRONGER_THAN AS link
  WITH verbs[link[0]] AS a, verbs[link[1]] AS b, link
  CREATE (a)-[:STRONGER_THAN {source: $name, kind: link[2], score: link[3]}]->(b)
}
CALL (verbs) {
  UNWIND $links.CAN_RESULT_IN AS link
  WITH verbs[link[0]] AS a, verbs[link[1]] AS b, link
  CREATE (a)-[:CAN_RESULT_IN {source: $name, kind: link[2], score: link[3]}]->(b)
}
