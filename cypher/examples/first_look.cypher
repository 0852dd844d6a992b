// A first look: some events that happened, with who did what to whom.
MATCH path = (:Entity {named: true})<-[:SUBJECT]-(:Event {modality: 'actual', negated: false})-[:OBJECT]->(:Entity)
RETURN path LIMIT 15
