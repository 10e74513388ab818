"""Replay: the trials of each habit, the gate they must pass, and the choice of conditions."""
