// How many events these documents state, and the sources and entities that they and these sequences support.
UNWIND $ids AS id
MATCH (owner) WHERE elementId(owner) = id
CALL (owner) {
  MATCH (n:Source)-[:HAS]->(owner) RETURN n
  UNION ALL MATCH (owner)-[:HAS_SENTENCE]->()<-[:STATED_IN]-(n:Event) RETURN n
  UNION ALL MATCH (owner)-[:HAS_SENTENCE]->()<-[:STATED_IN]-()-[:SUBJECT|OBJECT|ROLE]->(n:Entity) RETURN n
  UNION ALL MATCH (n)-[:SAME_AS {document: owner.key}]-() RETURN n
}
WITH DISTINCT n
RETURN count(CASE WHEN n:Event THEN 1 END) AS events, collect(CASE WHEN NOT n:Event THEN elementId(n) END) AS shared
