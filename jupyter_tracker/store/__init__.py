"""Records in SQLite and immutable files named by their content."""
