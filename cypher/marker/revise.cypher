// Tell caches that what they were built from has changed.
MATCH (m:KnowledgeBase {name: 'kb'})
SET m.revision = randomUUID()
