// Add facts between stored things. Each row's `at` comes back beside its fact's id.
UNWIND $rows AS row
CALL (row) {
    MATCH (subject) WHERE elementId(subject) = row.subject
    MATCH (object) WHERE elementId(object) = row.object
    CREATE (subject)-[fact:FACT]->(object)
    SET fact = row.properties
    RETURN elementId(fact) AS id
}
RETURN collect(row.at) AS places, collect(id) AS ids
