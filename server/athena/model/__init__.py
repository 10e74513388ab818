"""The records that Athena stores and serves. Imports nothing else of Athena."""
