// Write new documents. Shared nodes are merged once a batch, and the rest is created. Rows are lists, laid out in
// graph/document_rows.py, that point at each other by position: no sentence or event needs an index. The plan does not
// depend on the graph's size, so it is not made again as that grows.
CYPHER replan=skip
CALL () {
  UNWIND $verbs AS name
  MERGE (v:Verb {name: name})
  RETURN collect(v) AS verbs
}
CALL () {
  UNWIND $entities AS row
  // The greatest spelling names the entity, whichever document came first.
  MERGE (n:Entity {key: row[0]}) ON CREATE SET n.name = row[1], n.named = row[2], n.backwards = row[3], n.initials = row[4]
  FOREACH (_ IN CASE WHEN row[1] > n.name THEN [1] END | SET n.name = row[1])
  RETURN collect(n) AS entities
}
CALL () {
  UNWIND $documents AS properties
  MERGE (source:Source {name: properties.source})
  CREATE (source)-[:HAS]->(d:Document) SET d = properties
  RETURN collect(d) AS created
}
// A long document is written a part at a time, to its draft.
WITH verbs, entities, created + COLLECT { UNWIND $drafts AS key MATCH (d:UnfinishedDocument {key: key}) RETURN d } AS documents
CALL (documents) {
  UNWIND $passages AS row
  WITH row, documents[row[0]] AS d
  CREATE (d)-[:HAS_PASSAGE]->(:Passage {name: row[1], kind: row[2], block: row[3]})
}
CALL (documents) {
  UNWIND $sentences AS row
  WITH row, documents[row[0]] AS d
  CREATE (d)-[:HAS_SENTENCE]->(s:Sentence {name: row[1], position: row[2], block: row[3]})
  RETURN collect(s) AS sentences
}
CALL (sentences, verbs) {
  UNWIND $events AS row
  WITH row, sentences[row[0]] AS s, verbs[row[1]] AS v
  CREATE (s)<-[:STATED_IN]-(e:Event {
    name: row[2], position: row[3], start: row[4], negated: row[5], modality: row[6],
    particle: row[7], speaker: row[8], nominal: row[9], date: row[10], dated: row[11], precision: row[12]
  })-[:VERB]->(v)
  RETURN collect(e) AS events
}
CALL (events, entities) {
  UNWIND $subjects AS row
  WITH row, events[row[0]] AS e, entities[row[1]] AS n
  CREATE (e)-[:SUBJECT {mention: row[2], head: row[3], entity: row[4], implied: row[5]}]->(n)
}
CALL (events, entities) {
  UNWIND $objects AS row
  WITH row, events[row[0]] AS e, entities[row[1]] AS n
  CREATE (e)-[:OBJECT {mention: row[2], head: row[3], entity: row[4], implied: row[5]}]->(n)
}
CALL (events, entities) {
  UNWIND $roles AS row
  WITH row, events[row[0]] AS e, entities[row[1]] AS n
  CREATE (e)-[:ROLE {mention: row[2], head: row[3], entity: row[4], implied: row[5], role: row[6]}]->(n)
}
CALL (events) {
  UNWIND $followed AS index
  WITH events[index] AS e, events[index + 1] AS next
  CREATE (e)-[:NEXT]->(next)
}
CALL (events) {
  UNWIND $precedences AS row
  WITH row, events[row[0]] AS before, events[row[1]] AS after
  CREATE (before)-[:PRECEDES {cue: row[2]}]->(after)
}
CALL (entities) {
  UNWIND $aliases AS row
  WITH row, entities[row[0]] AS alias, entities[row[1]] AS full
  CREATE (alias)-[:SAME_AS {document: row[2], alias: row[3], entity: row[4]}]->(full)
}
FINISH
