"""The review inbox: one ranked list of what deserves attention. It measures, and never decides."""
