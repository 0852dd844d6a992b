// Record that stored facts have ended, been repeated or faded.
UNWIND $rows AS row
MATCH ()-[fact:FACT]->() WHERE elementId(fact) = row.id
SET fact += row.properties
