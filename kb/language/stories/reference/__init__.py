"""From frames to scenes: which things of the story their phrases mean."""
