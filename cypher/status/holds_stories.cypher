// Whether there is any story.
RETURN COUNT { (:Story) } > 0 AS any
