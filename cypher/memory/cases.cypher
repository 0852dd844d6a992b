// Where each of these pairs of events, steps or verbs was learned, with the sentences and verbs of events.
UNWIND $pairs AS nodes
MATCH (a) WHERE elementId(a) = nodes[0]
MATCH (b) WHERE elementId(b) = nodes[1]
WITH nodes, a, b, CASE
  WHEN a:Event THEN head([(a)-[:STATED_IN]->()<-[:HAS_SENTENCE]-(d:Document) | {name: coalesce(d.id, d.name), source: d.source, date: d.date, precision: d.precision}])
  WHEN a:Step THEN head([(q:Sequence)-[:HAS]->(a) | {name: q.name, source: q.source, date: a.date}])
  ELSE head([(a)-[r:HAPPENS_BEFORE]->(b) WHERE r.learned IS NULL | {name: r.source, source: r.source}])
END AS owner
RETURN nodes, a.name AS left, b.name AS right, coalesce(owner.name, 'user') AS document, owner.source AS source,
  owner.date AS date, coalesce(owner.precision, 'day') AS precision,
  COLLECT { UNWIND [a, b] AS e MATCH (v)<-[:VERB]-(e)-[:STATED_IN]->(s) RETURN [elementId(s), v.name] } AS stated
