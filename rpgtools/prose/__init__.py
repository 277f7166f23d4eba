"""What people write at length, as Markdown. Pure."""
