import pytest

from athena.text.sentences import sentences_in
from tests.support.desk import Desk, fixed_by, flagged, news, rule

ITEMS = ["Photos", "The form", "Two references", "A map", "Keys", "Old invoices", "Fresh labels", "One badge"]


def taught(before, after):
    """Each example has other words around the mark, so that only the trait can explain them all."""
    desk = Desk()
    for number in range(6):
        words = {"a": news(number)[:-1], "b": ITEMS[number].lower(), "B": ITEMS[number], "C": ITEMS[number + 1]}
        desk.send(before.format(**words), after.format(**words))
    return desk


@pytest.mark.parametrize(
    ("before", "after", "draft", "expected"),
    [
        ("{a}!", "{a}.", "Hi Ada!\n\nGreat!! Really?! Go.", "Hi Ada,\n\nGreat. Really? Go."),
        ("{a}! Bring {b}!", "{a}! Bring {b}.", "Yes! Great! Go!", "Yes! Great. Go."),
        ("{a} !", "{a}.", "Bravo ! Merci.", "Bravo. Merci."),
        ("{a}. Bring {b}.", "{a}! Bring {b}.", "We won. Now rest.", "We won! Now rest."),
        ("{a}. Bring {b}.", "{a}. Bring {b}. 🙂", "We won. Now rest.", "We won. Now rest. 🙂"),
        ("{a} — bring {b}.", "{a}, bring {b}.", "It works—mostly – now.", "It works, mostly, now."),
        ("{a}—bring {b}.", "{a}. Bring {b}.", "It works — we checked.", "It works. We checked."),
        ("{a}—bring {b}.", "{a} - bring {b}.", "It works — we checked.", "It works - we checked."),
        ("{a} - bring {b}.", "{a} — bring {b}.", "A follow-up - soon.", "A follow-up — soon."),
        ("{a} 🎉.", "{a}.", "🚀 Done 👍🏽, all 👨‍👩‍👧 well. ✅", "Done, all well."),
        ("Bring **{b}**. {a}.", "Bring {b}. {a}.", "It is **due now**.", "It is due now."),
        ("{a}:\n* {B}\n* {C}", "{a}:\n- {B}\n- {C}", "Need:\n• One\n• Two", "Need:\n- One\n- Two"),
        ("{a}:\n- {B}\n- {C}", "{a}:\n1. {B}\n2. {C}", "Need:\n- A\n- B\n- C", "Need:\n1. A\n2. B\n3. C"),
        ("{a}:\n- {B}\n- {C}", "{a}:\n{B}\n{C}", "Need:\n- one box\n- two bags", "Need:\none box\ntwo bags"),
        (
            "{a}.\n\n- {B} came.\n- {C} left.",
            "{a}.\n\n{B} came. {C} left.",
            "So.\n\n- Go.\n- Stay.",
            "So.\n\nGo. Stay.",
        ),
    ],
)
def test_a_trait_is_learned_and_carries_over_to_other_words(before, after, draft, expected):
    desk = taught(before, after)
    assert len(desk.live) == 1, desk.sentences
    assert desk.fixed(draft) == expected
    assert not desk.advise(expected).edits


@pytest.mark.parametrize(
    ("definition", "draft"),
    [
        (rule("exclamation"), "See https://x.example/#!/a and run `x != y` now."),
        (rule("exclamation"), "It holds while x != y."),
        (rule("dashes", to=","), "We open 9–5, Monday – Friday, for follow-ups. Use --force.\n— Noor"),
        (rule("dashes", to="."), "The plan — all of it — is late."),
        (rule("emoji"), "Acme™ © 2027 costs 5 € → fine."),
        (rule("bold"), "It is 2**8, or `**kwargs**`."),
        (rule("bullets", to=""), "It fell.\n-5 degrees is cold.\n3. June was warm."),
        (rule("contractions", use=True), "Here it is. We have a plan, and some of you are in it."),
        (rule("contractions", use=False), "Ada's plan is Ravi's. Don't you agree?"),
    ],
)
def test_a_near_miss_is_left_alone(definition, draft):
    assert fixed_by([definition], draft) == draft


@pytest.mark.parametrize("direction", [1, -1])
def test_contractions_are_one_rule_in_either_direction(direction):
    pairs = [("We will", "We'll"), ("I do not", "I don't"), ("They cannot", "They can't"), ("I would", "I'd")]
    desk = Desk()
    for number in range(8):
        desk.send(*(f"{news(number)} {words} go." for words in pairs[number % 4][::direction]))
    draft, expected = ("It is late and you are not here.", "It's late and you aren't here.")[::direction]
    assert (len(desk.live), desk.fixed(draft)) == (1, expected)


def test_a_mark_that_the_person_keeps_in_the_sign_off_is_left_there():
    desk = taught("{a}!\n\nThanks!\nNoor", "{a}.\n\nThanks!\nNoor")
    assert desk.fixed("We won!\n\nThanks!\nNoor") == "We won.\n\nThanks!\nNoor"


def test_dashes_that_go_in_varying_ways_are_only_flagged():
    desk = Desk()
    for number, mark in enumerate([", ", ": ", "; ", " and ", ", ", " so ", ": "]):
        desk.send(f"{news(number)[:-1]} — bring it.", f"{news(number)[:-1]}{mark}bring it.")
    advice = desk.advise("It works — mostly.")
    assert (flagged("It works — mostly.", advice), advice.edits) == (["—"], ())


def long_text(number, sentences):
    return " ".join(f"Note{number}x{n} covers item{number}x{n} and part{number}x{n} today." for n in range(sentences))


def test_a_habit_of_cutting_the_end_touches_nothing_before_it():
    desk = Desk()
    for number in range(7):
        desk.send(long_text(number, 18 + number), long_text(number, 8))
    fixed = desk.fixed(long_text(9, 20))
    assert fixed.startswith(long_text(9, 8))
    assert len(fixed) < len(long_text(9, 15))


def test_a_habit_of_cutting_anywhere_flags_the_end_of_a_long_draft_and_nothing_in_a_short_one():
    desk = Desk()
    for number in range(7):
        sentences = sentences_in(long_text(number, 12 + number % 2))
        # Spread evenly, since a place that most drafts happened to lose would be a habit too.
        kept = sorted((5 * (number * 3 + step)) % len(sentences) for step in range(8))
        desk.send(" ".join(sentences), " ".join(sentences[index] for index in kept))
    assert desk.sentences == ["Keep the text to about 50 words."]
    (tail,) = flagged(long_text(9, 20), desk.advise(long_text(9, 20)))
    assert tail.startswith("Note9x8 ")
    assert not desk.advise(long_text(9, 9)).marks


def test_shortening_that_other_rules_explain_is_no_rule_of_its_own():
    padding = "I very much hope that this message finds you and all of your colleagues well and in the best of spirits."
    desk = Desk().teach(padding + " {news} {other}", "{news} {other}", 12)
    assert len(desk.live) == 1
