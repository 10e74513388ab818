"""Briefs: the rules and fixes that a draft should get, for whoever asks."""
