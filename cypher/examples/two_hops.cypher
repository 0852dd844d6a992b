// Who owns a company that bought something?
MATCH (:Verb {name: 'own'})<-[:VERB]-(owning:Event {modality: 'actual', negated: false})
MATCH (owner:Entity {named: true})<-[:SUBJECT]-(owning)-[:OBJECT]->(company:Entity {named: true})
MATCH (company)<-[:SUBJECT]-(buying:Event {modality: 'actual', negated: false})-[:OBJECT]->(thing)
WHERE EXISTS { (buying)-[:VERB]->(v) WHERE v.name IN ['buy', 'acquire', 'purchase'] }
RETURN DISTINCT owner.name AS owner, company.name AS company, thing.name AS bought LIMIT 50
