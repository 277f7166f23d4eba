"""What people write at the table: posts, their edits, slash commands and free dice."""
