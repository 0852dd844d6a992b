// Create nodes from a backup, and say which id each now has.
UNWIND $rows AS row
CREATE (n:$(row.labels)) SET n = row.properties
RETURN row.id AS old, elementId(n) AS new
