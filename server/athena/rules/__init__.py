"""Stored rules: what the learner found, joined with what the owner decided."""
