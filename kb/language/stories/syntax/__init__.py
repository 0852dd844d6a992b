"""From a sentence to frames: each clause as a verb and its noun phrases. Nothing here looks at the story."""
