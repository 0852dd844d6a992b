// A story's state, things and facts in one row, so that they come from one query. What a user leaves out of a thing
// or fact that they add gets a default, and a fact that cannot be read is left out.
MATCH (story:Story {name: $story})
RETURN story.sentences AS sentences, story.step AS step, story.time AS time, story.focus AS focus,
       story.half_life AS half_life, story.reader AS reader,
       COLLECT {
           MATCH (story)-[:HAS]->(thing:Thing)
           RETURN [elementId(thing), thing.key, toStringOrNull(thing.name), thing.tags]
           ORDER BY thing.position
       } AS things,
       COLLECT {
           MATCH (story)-[:HAS]->(subject:Thing)-[fact:FACT]->(object:Thing)
           WHERE fact.relation IS :: STRING NOT NULL
           WITH subject, fact, object, coalesce(toIntegerOrNull(fact.since), story.step) AS since
           RETURN [
               elementId(subject), fact.relation, elementId(object), since, toIntegerOrNull(fact.until),
               coalesce(toFloatOrNull(fact.certainty), 1.0), coalesce(toBooleanOrNull(fact.negated), false),
               CASE WHEN fact.sentences IS :: LIST<INTEGER> NOT NULL THEN fact.sentences ELSE [] END,
               coalesce(toFloatOrNull(fact.time), story.time),
               toFloatOrNull(fact.quantity), toStringOrNull(fact.detail),
               CASE WHEN fact.support IS :: LIST<INTEGER> NOT NULL THEN fact.support ELSE [] END,
               toIntegerOrNull(fact.ended_in), elementId(fact)
           ]
           ORDER BY since
       } AS facts
