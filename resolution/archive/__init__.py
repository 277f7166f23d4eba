"""A whole campaign as one JSON file. docs/files.md describes the format."""
