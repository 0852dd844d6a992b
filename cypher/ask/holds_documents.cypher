// Whether there is an archive to ask.
RETURN EXISTS { MATCH (:Document) } AS any
