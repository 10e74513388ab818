"""Views of the evidence for its owner: the timeline, word diffs, preferences and templates."""
