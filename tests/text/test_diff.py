from athena.text.diff import changes


def test_a_hyphen_that_two_unrelated_words_share_does_not_split_a_change():
    old, new = "Bye. Multi-location rollouts", "Bye. 555-0142"
    assert [(old[c.start : c.end], new[c.new_start : c.new_end]) for c in changes(old, new)] == [
        ("Multi-location rollouts", "555-0142")
    ]
