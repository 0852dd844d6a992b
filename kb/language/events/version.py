"""The extractor's version, apart from the extractor so that reading it loads no parser."""

# Raise it when a release changes what is extracted: stored documents are then extracted again.
VERSION = 2
