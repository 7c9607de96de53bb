"""The database ENGINE for PostgreSQL."""
