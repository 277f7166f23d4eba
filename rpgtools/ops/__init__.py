"""Looking after a site: the command line, the data folder, the database and backups."""
