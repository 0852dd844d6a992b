// Give stored names the properties by which they are found. Each of $rows is [key, backwards, initials].
UNWIND $rows AS row
MATCH (n:Entity {key: row[0]})
SET n.backwards = row[1], n.initials = row[2]
