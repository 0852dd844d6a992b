// What an entity did, under all its spellings. `kb browser` and `kb cypher` write SPELLING_OF when it is stale.
MATCH (:Entity {key: 'chrysler'})-[:SPELLING_OF*0..2]-(n:Entity)<-[:SUBJECT]-(e:Event)
RETURN n.name AS spelling, e.name AS event, e.date AS date
ORDER BY date, event LIMIT 50
