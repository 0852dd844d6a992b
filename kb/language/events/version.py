"""The extractor's version, apart from the extractor so that reading it loads no parser."""

# Raise it when a release changes what is extracted: ingesting again then brings stored documents up to date.
VERSION = 2
