"""The local service: the table of operations, its HTTP face, and background work."""
