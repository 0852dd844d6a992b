// Proper names for each search, as [search, value, key, name, mentions]. `backwards` is a key's letters from last to
// first, and $letters and $ends are [value, backwards]. An alias's row ends with whose alias, and how many say so.
CYPHER replan=skip
CALL () {
  UNWIND $keys AS value
  MATCH (n:Entity {key: value}) RETURN 'key' AS search, value, n, [] AS more
  UNION ALL
  UNWIND $tables AS value
  MATCH (n:Entity) WHERE n.key STARTS WITH value + '=' RETURN 'table' AS search, value, n, [] AS more
  UNION ALL
  UNWIND $starts AS value
  MATCH (n:Entity) WHERE n.key STARTS WITH value + ' ' RETURN 'start' AS search, value, n, [] AS more
  UNION ALL
  UNWIND $letters AS row
  MATCH (n:Entity {backwards: row[1]}) RETURN 'letters' AS search, row[0] AS value, n, [] AS more
  UNION ALL
  UNWIND $ends AS row
  MATCH (n:Entity) USING INDEX n:Entity(backwards)
  WHERE n.backwards STARTS WITH row[1] AND right(n.key, size(row[0]) + 1) = ' ' + row[0]
  RETURN 'end' AS search, row[0] AS value, n, [] AS more
  UNION ALL
  UNWIND $initials AS value
  MATCH (n:Entity {initials: value}) RETURN 'initials' AS search, value, n, [] AS more
  UNION ALL
  UNWIND $aliases AS value
  MATCH (:Entity {key: value})-[link:SAME_AS]-(n:Entity)
  WITH value, n, startNode(link) = n AS is_alias, count(link) AS statements
  RETURN 'aliases' AS search, value, n, [is_alias, statements] AS more
}
WITH search, value, n, more WHERE NOT n.key ENDS WITH '~'
// One "Australia Ltd" gives its name to the node of Australia, so the mentions are asked.
WITH search, value, n, more, CASE WHEN n.name CONTAINS ' ' AND NOT n.key CONTAINS ' ' THEN head(COLLECT {
  MATCH (n)<-[r:SUBJECT|OBJECT|ROLE]-() WITH r.entity AS name, count(*) AS times RETURN name ORDER BY times DESC, name DESC
}) END AS usual
RETURN collect([search, value, n.key, coalesce(usual, n.name, n.key),
  COUNT { (n)<-[:SUBJECT]-() } + COUNT { (n)<-[:OBJECT]-() } + COUNT { (n)<-[:ROLE]-() }] + more) AS found
