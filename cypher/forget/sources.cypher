// The source of that name; else the sources that are the file at $path or lie in the folder $folder.
WITH COLLECT { MATCH (s:Source {name: $name}) RETURN s.name } AS exact
RETURN CASE WHEN exact <> [] THEN exact
  ELSE COLLECT { MATCH (s:Source) WHERE s.name = $path OR s.name STARTS WITH $folder RETURN s.name ORDER BY s.name }
END AS names
