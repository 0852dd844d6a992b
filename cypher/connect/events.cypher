// The archive's size, by which a hub is told.
MATCH (e:Event) RETURN count(e) AS events
