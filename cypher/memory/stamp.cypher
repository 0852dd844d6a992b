// What changes when memory does. Neo4j keeps these counts ready, so nothing is scanned.
CALL () { MATCH (:Step)-[r:PRECEDES]->() RETURN count(r) AS steps }
CALL () { MATCH (:Event)-[r:PRECEDES]->() RETURN count(r) AS events }
CALL () { MATCH ()-[r:HAPPENS_BEFORE]->() RETURN count(r) AS verbs }
RETURN steps, events, verbs
