// Which of these entities and sources nothing supports but $sources, or the one document $key.
UNWIND $ids AS id
MATCH (n:Entity|Source) WHERE elementId(n) = id
WITH n WHERE NOT EXISTS {
  MATCH (n)<-[:SUBJECT|OBJECT|ROLE]-()-[:STATED_IN]->()<-[:HAS_SENTENCE]-(other)
  WHERE NOT (other.source IN $sources OR other.key = $key)
} AND NOT EXISTS { MATCH (n)-[:HAS]->(other:Document|Sequence) WHERE NOT (other.source IN $sources OR other.key = $key) }
RETURN collect(elementId(n)) AS ids
