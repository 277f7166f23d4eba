"""Pictures: `preparing` makes one from a file, `store` keeps it, and `views` serves it."""
