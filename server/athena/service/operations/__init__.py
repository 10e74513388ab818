"""One module for each group of operations. Every module here is loaded when the service starts."""
