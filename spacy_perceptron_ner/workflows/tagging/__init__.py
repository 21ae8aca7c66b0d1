"""Tagging files with any spaCy pipeline, into one stream or into a shard for each file."""
