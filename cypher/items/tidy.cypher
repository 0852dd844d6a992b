// Delete the shared nodes that nothing supports any more. With $keep_additions, a node stays while it has a user's
// relationship, label or property.
UNWIND $touched AS id
MATCH (n:Entity|Source|Verb) WHERE elementId(n) = id
WITH n WHERE NOT CASE
  WHEN n:Entity THEN EXISTS { (n)<-[:SUBJECT|OBJECT|ROLE]-(:Event) }
    OR EXISTS { (n)-[alias:SAME_AS]-() WHERE alias.document IS NOT NULL }
  WHEN n:Source THEN EXISTS { (n)-[:HAS|HAD]->(:Document|Sequence|Retired|UnfinishedDocument) }
  ELSE EXISTS { (n)--() }
END
WITH n WHERE NOT ($keep_additions AND (
  EXISTS { (n)--() } OR size(labels(n)) > 1 OR any(name IN keys(n) WHERE NOT name IN $properties[labels(n)[0]])))
DETACH DELETE n
