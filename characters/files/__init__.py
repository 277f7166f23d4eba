"""Sheet files: their format, and field types that read values as people type them."""
