"""Storage: JSON documents in keyed SQL tables, on SQLite or PostgreSQL."""
