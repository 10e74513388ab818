"""Measuring the learner: invented writers, and the scoring of a stream of edits."""
