// Create pages of nodes from a backup, each given as [labels, properties], and say which ids they now have, in order.
CYPHER replan=skip
UNWIND $pages AS page
WITH page[0] AS labels, page[1] AS all
UNWIND all AS properties
CREATE (n:$(labels)) SET n = properties
RETURN collect(id(n)) AS ids
