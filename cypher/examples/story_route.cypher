// The shortest route between each two places of a story that are not next to each other.
WITH ['north', 'south', 'east', 'west'] AS directions
MATCH (story:Story)-[:HAS]->(place)-[fact:FACT]-() WHERE fact.relation IN directions
WITH directions, story, collect(DISTINCT place)[..20] AS places
UNWIND places AS from
UNWIND places AS to
WITH * WHERE from.name < to.name
MATCH route = shortestPath((from)-[:FACT*..10]-(to))
WHERE all(step IN relationships(route) WHERE step.relation IN directions AND step.until IS NULL)
WITH story, route WHERE length(route) > 1
RETURN story.name AS story, [place IN nodes(route) | place.name] AS route LIMIT 20
