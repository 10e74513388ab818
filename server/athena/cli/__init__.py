"""The `athena` command. It is a client of the service, and never opens the store."""
