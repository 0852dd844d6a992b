// A story's state, then its things, then its facts, a row each, so that the server holds none of them. What a user
// leaves out of a thing or fact that they add gets a default, and a fact that cannot be read is left out.
MATCH (story:Story {name: $story})
CALL (story) {
    RETURN 'story' AS part, [story.sentences, story.step, story.time, story.focus, story.half_life, story.reader] AS row
    UNION ALL
    MATCH (story)-[:HAS]->(thing:Thing)
    RETURN 'thing' AS part,
           [toIntegerOrNull(thing.position), elementId(thing), thing.key, toStringOrNull(thing.name), thing.tags] AS row
    UNION ALL
    MATCH (story)-[:HAS]->(subject:Thing)-[fact:FACT]->(object:Thing)
    WHERE fact.relation IS :: STRING NOT NULL
    RETURN 'fact' AS part, [
        elementId(subject), fact.relation, elementId(object),
        coalesce(toIntegerOrNull(fact.since), story.step, 0), toIntegerOrNull(fact.until),
        coalesce(toFloatOrNull(fact.certainty), 1.0), coalesce(toBooleanOrNull(fact.negated), false),
        CASE WHEN fact.sentences IS :: LIST<INTEGER> NOT NULL THEN fact.sentences ELSE [] END,
        coalesce(toFloatOrNull(fact.time), story.time),
        toFloatOrNull(fact.quantity), toStringOrNull(fact.detail),
        CASE WHEN fact.support IS :: LIST<INTEGER> NOT NULL THEN fact.support ELSE [] END,
        toIntegerOrNull(fact.ended_in), elementId(fact)
    ] AS row
}
RETURN part, row
