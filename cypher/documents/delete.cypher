// Delete documents and all that they own, and list the shared nodes that they touched.
UNWIND $ids AS id
MATCH (d:Document) WHERE elementId(d) = id
WITH d,
  COLLECT { MATCH (d)-[:HAS_SENTENCE|HAS_PASSAGE|HAD]->(part:Sentence|Passage|Retired) RETURN part } AS parts,
  COLLECT { MATCH (d)-[:HAS_SENTENCE]->()<-[:STATED_IN]-(e:Event) RETURN e } AS events,
  COLLECT { MATCH ()-[alias:SAME_AS {document: d.key}]->() RETURN alias } AS aliases
WITH d, parts, events, aliases,
  COLLECT {
    UNWIND events AS e MATCH (e)-[:VERB|SUBJECT|OBJECT|ROLE]->(n) RETURN elementId(n) AS id
    UNION UNWIND aliases AS alias UNWIND [startNode(alias), endNode(alias)] AS n RETURN elementId(n) AS id
    UNION MATCH (n:Source)-[:HAS]->(d) RETURN elementId(n) AS id
  } AS touched
FOREACH (alias IN aliases | DELETE alias)
FOREACH (n IN events + parts + [d] | DETACH DELETE n)
WITH touched
UNWIND touched AS id
RETURN collect(DISTINCT id) AS touched
