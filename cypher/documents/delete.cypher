// Delete documents and all that they own, and list the shared nodes that they touched.
UNWIND $ids AS id
MATCH (d:Document) WHERE elementId(d) = id
WITH d,
  COLLECT { MATCH (d)-[:HAS_SENTENCE|HAS_PASSAGE|HAD]->(part:Sentence|Passage|Retired) RETURN part } AS parts,
  COLLECT { MATCH (d)-[:HAS_SENTENCE]->()<-[:STATED_IN]-(e:Event) RETURN e } AS events
WITH d, parts, events,
  COLLECT {
    UNWIND events AS e MATCH (e)-[:VERB|SUBJECT|OBJECT|ROLE]->(n) RETURN elementId(n) AS id
    UNION MATCH (n:Source)-[:HAS]->(d) RETURN elementId(n) AS id
  } AS touched
FOREACH (n IN events + parts + [d] | DETACH DELETE n)
RETURN touched
