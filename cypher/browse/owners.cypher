// The first $limit stories, readers and sources of sequences whose names hold $word, whatever its case.
CALL () {
  MATCH (n:Story) RETURN 'story' AS kind, n
  UNION ALL MATCH (n:Reader) RETURN 'reader' AS kind, n
  UNION ALL MATCH (n:Source) WHERE toLower(n.name) CONTAINS $word
    AND EXISTS { (n)-[:HAS]->(:Sequence) } RETURN 'log' AS kind, n
}
WITH kind, n.name AS name WHERE toLower(name) CONTAINS $word
RETURN kind, name ORDER BY size(name), name, kind DESC LIMIT $limit
