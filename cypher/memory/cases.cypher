// Where each of these pairs of events, steps or verbs was learned. An event with no object is named with what
// completes its verb: "go on strike".
UNWIND $pairs AS nodes
MATCH (a) WHERE elementId(a) = nodes[0]
MATCH (b) WHERE elementId(b) = nodes[1]
WITH nodes, a, b, CASE
  WHEN a:Event THEN head([(a)-[:STATED_IN]->()<-[:HAS_SENTENCE]-(d:Document) | {name: coalesce(d.id, d.name), source: d.source, date: d.date, precision: d.precision}])
  WHEN a:Step THEN head([(q:Sequence)-[:HAS]->(a) | {name: q.name, source: q.source, date: a.date}])
  ELSE head([(a)-[r:HAPPENS_BEFORE]->(b) WHERE r.learned IS NULL | {name: r.source, source: r.source}])
END AS owner
WITH nodes, owner, [n IN [a, b] | n.name + coalesce(head(COLLECT {
  MATCH (s)<-[:STATED_IN]-(n)-[r:ROLE]->() WHERE NOT EXISTS { (n)-[:OBJECT]->() }
  WITH s, ' ' + r.role + ' ' + r.mention AS words WHERE substring(s.name, n.start) CONTAINS words
  RETURN words ORDER BY size(split(substring(s.name, n.start), words)[0]), words
}), '')] AS names
RETURN nodes, names[0] AS left, names[1] AS right, coalesce(owner.name, 'user') AS document, owner.source AS source,
  owner.date AS date, coalesce(owner.precision, 'day') AS precision
