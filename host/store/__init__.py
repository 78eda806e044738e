"""The database: SQLite or PostgreSQL. Each module holds the statements for one kind of row."""
