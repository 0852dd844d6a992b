// Rename users' properties whose names became kb's in format 2, as `precision` to `user.precision`. It may be repeated.
CALL () {
  MATCH (n:Document {extractor: 1}) RETURN n, ['precision'] AS names
  UNION ALL MATCH (:Document {extractor: 1})-[:HAS_SENTENCE]->()<-[:STATED_IN]-(n:Event) RETURN n, ['precision'] AS names
  UNION ALL MATCH (n:Entity) WHERE n.backwards IS NULL OR n.initials IS NULL RETURN n, ['backwards', 'initials'] AS names
  UNION ALL MATCH (n:Verb) RETURN n, ['learned'] AS names
  UNION ALL MATCH (n:Sequence) RETURN n, ['phases'] AS names
  UNION ALL MATCH (n:Step) RETURN n, ['time', 'resource'] AS names
}
UNWIND names AS name
WITH n, name WHERE n[name] IS NOT NULL
CALL (n, name) {
  SET n['user.' + name] = n[name]
  SET n[name] = null
} IN TRANSACTIONS OF 20000 ROWS
RETURN DISTINCT name ORDER BY name
