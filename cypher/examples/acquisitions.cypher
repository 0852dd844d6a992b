// Who has acquired whom, in any verb that surely entails "acquire", leaving out plans and denials.
MATCH (v:Verb)-[:ENTAILS*0..1]->(:Verb {name: 'acquire'})
WHERE v.name = 'acquire' OR EXISTS { (v)-[r:ENTAILS]->(:Verb {name: 'acquire'}) WHERE r.score >= 0.25 }
WITH DISTINCT v
MATCH (v)<-[:VERB]-(e:Event {modality: 'actual', negated: false})
MATCH (buyer:Entity {named: true})<-[:SUBJECT]-(e)-[:OBJECT]->(target:Entity {named: true})
RETURN DISTINCT buyer.name AS buyer, v.name AS verb, target.name AS target
ORDER BY buyer, target LIMIT 50
