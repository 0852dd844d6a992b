// Set the weights of these edges of M, and delete those that no case is left for.
UNWIND $edges AS row
MATCH ()-[edge:ASSOCIATED]->() WHERE elementId(edge) = row.id
SET edge.jaccard = row.jaccard
WITH edge, row WHERE row.jaccard = 0
DELETE edge
