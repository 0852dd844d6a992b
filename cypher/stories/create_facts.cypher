// Add facts between stored things.
UNWIND $rows AS row
CALL (row) {
    MATCH (subject) WHERE elementId(subject) = row.subject
    MATCH (object) WHERE elementId(object) = row.object
    CREATE (subject)-[fact:FACT]->(object)
    SET fact = row.properties
}
