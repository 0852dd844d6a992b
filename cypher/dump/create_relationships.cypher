// Create pages of relationships from a backup, each given as [type, starts, ends, properties], between nodes' new ids.
CYPHER replan=skip
UNWIND $pages AS page
UNWIND range(0, size(page[1]) - 1) AS at
WITH page[0] AS type, page[1][at] AS start, page[2][at] AS end, page[3][at] AS properties
MATCH (a) WHERE id(a) = start
MATCH (b) WHERE id(b) = end
CREATE (a)-[r:$(type)]->(b) SET r = properties
