"""The encrypted SQLite file: one module for each family of records. Only the service opens it."""
