// Sentences by their words, in Lucene's syntax, with their events.
CALL db.index.fulltext.queryNodes('kb_text', 'plant AND closed', {limit: 20}) YIELD node
RETURN node.name AS sentence, [(node)<-[:STATED_IN]-(e) | e.name] AS events
