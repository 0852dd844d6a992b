// The documents of $sources (null for any) that have the id, key or name $document (null for any).
MATCH (s:Source) WHERE $sources IS NULL OR s.name IN $sources
MATCH (s)-[:HAS]->(d:Document) WHERE $document IS NULL OR $document IN [d.key, coalesce(d.id, d.name)]
RETURN d.key AS key, s.name AS source
