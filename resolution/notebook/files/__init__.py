"""The notebook as Markdown files, in and out."""
