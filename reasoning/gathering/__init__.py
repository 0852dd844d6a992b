"""From mentions to what happened: one entity across documents, and one occurrence across reports."""
