// The names of some readers.
MATCH (reader:Reader)
RETURN reader.name AS name
ORDER BY name LIMIT $limit
