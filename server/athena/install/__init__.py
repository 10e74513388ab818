"""Puts Athena in place on a computer, checks that it works there, and takes it away again."""
