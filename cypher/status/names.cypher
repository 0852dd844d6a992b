// The first $limit names of each kind of thing that can be asked about or forgotten.
RETURN COLLECT { MATCH (n:Source) RETURN n.name ORDER BY n.name LIMIT $limit } AS sources,
  COLLECT { MATCH (n:Story) RETURN n.name ORDER BY n.name LIMIT $limit } AS stories,
  COLLECT { MATCH (n:Reader) RETURN n.name ORDER BY n.name LIMIT $limit } AS readers,
  COLLECT { MATCH (n:Lexicon) RETURN n.name ORDER BY n.name } AS lexicons
