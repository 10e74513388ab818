"""Finds the rules behind edits, and applies them to drafts. Pure: no store, no clock, no network."""
