// A row for a story's state, and one for each thing with its facts, so that the server never holds them all. What a user
// leaves out of a thing or fact that they add gets a default, and a fact that cannot be read is left out.
MATCH (story:Story {name: $story})
CALL (story) {
    RETURN null AS node, [story.sentences, story.step, story.time, story.focus, story.half_life, story.reader] AS values
    UNION ALL
    MATCH (story)-[:HAS]->(thing:Thing)
    WITH thing, COLLECT {
        MATCH (thing)-[fact:FACT]->(object:Thing) WHERE fact.relation IS :: STRING NOT NULL
        RETURN [
            fact.relation, elementId(object),
            coalesce(toIntegerOrNull(fact.since), story.step, 0), toIntegerOrNull(fact.until),
            coalesce(toFloatOrNull(fact.certainty), 1.0), coalesce(toBooleanOrNull(fact.negated), false),
            CASE WHEN fact.sentences IS :: LIST<INTEGER> NOT NULL THEN fact.sentences ELSE [] END,
            coalesce(toFloatOrNull(fact.time), story.time),
            toFloatOrNull(fact.quantity), toStringOrNull(fact.detail),
            CASE WHEN fact.support IS :: LIST<INTEGER> NOT NULL THEN fact.support ELSE [] END,
            toIntegerOrNull(fact.ended_in), elementId(fact)
        ]
    } AS facts
    RETURN elementId(thing) AS node,
           [toIntegerOrNull(thing.position), thing.key, toStringOrNull(thing.name), thing.tags, facts] AS values
}
RETURN node, values
