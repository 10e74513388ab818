"""Two or three members teach a family of words, and the next draft holds another."""

import pytest

from tests.support.desk import advise, flagged, rule
from tests.support.lessons import assert_fixes, letter, taught

pytestmark = pytest.mark.usefixtures("meaning")

FAMILIES = {
    "adjectives": [
        "We sell a ⟦powerful ⟧route planner.",
        "Try our ⟦cutting-edge ⟧scanner.",
        "It has a ⟦seamless ⟧checkout.",
        "You get ⟦world-class ⟧support.",
    ],
    "hedges": [
        "The van is ⟦probably ⟧late.",
        "⟦I think the→The⟧ part is worn.",
        "It is ⟦perhaps ⟧too wide.",
        "The lid is ⟦somewhat ⟧loose.",
    ],
    "run-ups": [
        "⟦I just wanted to let you know that the→The⟧ gate is mended.",
        "⟦I'm writing to tell you that we→We⟧ have moved.",
        "⟦I wanted to mention that prices→Prices⟧ are stable.",
        "⟦Please note that the→The⟧ lift is off.",
    ],
    "benefits": [
        "The app syncs at night⟦, so you can focus on what matters⟧.",
        "We pack on site⟦, ensuring a smooth experience⟧.",
        "Reports run by themselves⟦, saving you valuable time⟧.",
        "Each van has a tracker⟦, giving you peace of mind⟧.",
    ],
    "british": [
        "Pick a ⟦color→colour⟧.",
        "We will ⟦organize→organise⟧ it.",
        "Go to the ⟦center→centre⟧.",
        "It was ⟦canceled→cancelled⟧.",
    ],
    "american": [
        "Pick a ⟦colour→color⟧.",
        "We will ⟦organise→organize⟧ it.",
        "Go to the ⟦centre→center⟧.",
        "It was ⟦cancelled→canceled⟧.",
    ],
    "british words": [
        "Meet me in the ⟦parking lot→car park⟧.",
        "The ⟦faucet→tap⟧ drips.",
        "Ola is on ⟦vacation→holiday⟧.",
        "What is your ⟦zip code→postcode⟧?",
    ],
    "lay terms": [
        "The ⟦edema→swelling⟧ is less.",
        "We treat ⟦hypertension→high blood pressure⟧ first.",
        "Your ⟦patella→kneecap⟧ is sound.",
        "The ⟦sutures→stitches⟧ can come out.",
    ],
    "advice": [
        "⟦I would recommend booking→Book⟧ a seat.",
        "⟦It is advisable to wear→Wear⟧ boots.",
        "⟦I suggest that you call→Call⟧ the depot.",
        "⟦You may want to check→Check⟧ the fuse.",
    ],
    "digits": [
        "We need ⟦three→3⟧ vans.",
        "It takes ⟦five→5⟧ days.",
        "Bring ⟦two→2⟧ keys.",
        "There are ⟦eight→8⟧ rooms.",
    ],
    "words": [
        "We need ⟦3→three⟧ vans.",
        "It takes ⟦5→five⟧ days.",
        "Bring ⟦2→two⟧ keys.",
        "There are ⟦8→eight⟧ rooms.",
    ],
    "term": [
        "The ⟦customer→member⟧ rang.",
        "Most ⟦customers→members⟧ pay online.",
        "Ask each ⟦customer→member⟧ first.",
        "We wrote to a ⟦customer→member⟧ today.",
    ],
    "verb": [
        "We will ⟦ship→deliver⟧ the desk.",
        "They ⟦shipped→delivered⟧ a chair.",
        "Ola can ⟦ship→deliver⟧ both.",
        "She ⟦ships→delivers⟧ lamps.",
    ],
}
UNSEEN = {
    "adjectives": [
        "It is ⟦an innovative→a⟧ tool.",
        "We built ⟦a robust→an⟧ engine.",
        "We have a ⟦robust, scalable ⟧platform.",
        "We have ⟦a powerful and intuitive→an⟧ editor.",
        "⟦Innovative tools→Tools⟧ are included.",
        "The engine is powerful.",
        "The engine is robust and cheap.",
        "It is our most powerful model.",
        "We need a more robust hinge.",
        "How powerful is it?",
        "We met Seamless Logistics today.",
        "That makes the handover seamless for you.",
    ],
    "hedges": [
        "⟦Perhaps the→The⟧ fuse blew.",
        "What I think is beside the point.",
        "I think so.",
        "I think about it daily.",
        "I would rather wait.",
        "What kind of van is it?",
        "It is not quite ready.",
    ],
    "run-ups": [
        "⟦I just wanted to flag that the→The⟧ road is shut.",
        "I just wanted to.",
        "Please note the new address.",
        "I wanted to mention that.",
        "I wanted to mention that report.",
        "I wanted to call you but the line was down.",
    ],
    "benefits": [
        "Invoices go out daily⟦, allowing you to stay ahead of the curve⟧.",
        "The gate is locked, so you can't park there.",
        "We looked at packing, saving and shipping.",
    ],
    "british": [
        "My ⟦neighbor→neighbour⟧ ⟦apologized→apologised⟧.",
        "⟦Favorite→Favourite⟧ items are ⟦labeled→labelled⟧.",
        "Check the size of the prize, and the gas meter.",
        "We met at the Kennedy Center with the World Health Organization.",
        "Open https://x.example/color or color.pdf now.",
    ],
    "american": ["My ⟦neighbour→neighbor⟧ ⟦apologised→apologized⟧.", "We advise you to exercise for four hours."],
    "british words": [
        "There is ⟦an elevator→a lift⟧ by the ⟦restrooms→toilets⟧.",
        "We had to trash the old plan.",
        "Prepare a short elevator pitch.",
        "Our vacation and holiday policy is attached.",
        'We list it as an "apartment" on the site.',
    ],
    "lay terms": [
        "Take ⟦an anticoagulant→a blood thinner⟧ with the ⟦analgesics→pain medicines⟧.",
        "You have hypertension (high blood pressure).",
        "The medical term for this is hypertension.",
        "There is no swelling or edema.",
        "Please attend the fracture clinic.",
        "Pulmonary hypertension can lead to cardiac arrest.",
        "It was a stress fracture.",
    ],
    "advice": [
        "⟦I'd suggest leaving→Leave⟧ the gate open.",
        "If it rains, ⟦my advice is to stop→stop⟧ the work.",
        "I recommend stopping the pump and calling Ola.",
        "I recommend starting small and gradually increasing the dose.",
        "I would recommend moving our call to Thursday.",
        "I would recommend waiting if I were you.",
        "I recommend that you sign it and that Ola pays.",
        "I would not recommend booking a seat.",
        "I would recommend you to any friend.",
        "I recommend the blue one.",
        "You may want to take the train?",
    ],
    "digits": [
        "Send ⟦seven→7⟧ boxes.",
        "No one saw one of them.",
        "It is a two-way street.",
        "We sold two hundred chairs.",
        "We sold twenty-five thousand chairs.",
        "We sold twenty five chairs.",
    ],
    "words": [
        "Send ⟦7→seven⟧ boxes.",
        "Come on March 3 at 4 pm, or on 5 May at 9:30.",
        "It costs $5, or 2.5 with 3% off.",
        "See page 4 of version 2.",
        "We need 3-5 days.",
        "Call 555 0142 2 or dial +1 555 0100.",
    ],
    "term": ["⟦Customers→Members⟧ like it.", "The ⟦customer's→member's⟧ card expired.", "That is customary."],
    "verb": ["We are ⟦shipping→delivering⟧ the sofa.", "The shipment and our friendship are safe."],
}


def lessons(family):
    return [f"{{news}} {line}" for line in FAMILIES[family]]


@pytest.mark.parametrize("family", FAMILIES)
def test_a_family_is_one_rule(family):
    assert len(taught(lessons(family)).sentences) == 1


@pytest.mark.parametrize(("family", "line"), [(family, line) for family, lines in UNSEEN.items() for line in lines])
def test_other_members_are_fixed_and_look_alikes_stay(family, line):
    assert_fixes(taught(lessons(family)), "{news} " + line)


def test_a_synonym_of_the_persons_own_does_not_count_against_its_family():
    own = [
        "The ⟦edema→fluid⟧ is gone.",
        "Mind the ⟦fracture→break⟧.",
        "Ease the ⟦pruritus→itch⟧.",
        "No ⟦pyrexia→heat⟧.",
    ]
    desk = taught([*lessons("lay terms"), *(f"{{news}} {line}" for line in own)])
    advice = desk.advise(letter("{news} We saw no erythema."))
    assert [(fix.text, fix.sensitive) for fix in advice.edits] == [("redness", True)]


def test_cutting_a_linking_word_before_a_sum_is_sensitive():
    draft = "The fee is due. Additionally, £50 is due for delivery. Additionally, we need a key."
    assert [fix.sensitive for fix in advise([rule("family", family="connectives")], draft).edits] == [True, False]


def test_a_member_that_the_person_keeps_is_an_exception():
    desk = taught(lessons("adjectives"))
    for kept in ("It needs a robust hinge.", "We fit a robust frame."):
        desk.send(letter(kept), letter(kept), card_opened=True)
    assert_fixes(desk, "{news} Our ⟦revolutionary ⟧crate has a robust lid.")


@pytest.mark.parametrize(
    ("lesson", "unseen"),
    [
        ("We are ⟦really ⟧close.", "It is ⟦really ⟧late and very cold."),
        ("We ⟦utilise→use⟧ the yard.", "They ⟦utilise→use⟧ vans to commence."),
        ("Pick a ⟦color→colour⟧ today.", "That ⟦color→colour⟧ is gone."),
    ],
)
def test_one_member_alone_teaches_that_word(lesson, unseen):
    assert_fixes(taught(["{news} " + lesson] * 5), "{news} " + unseen)


def test_a_term_is_fixed_in_the_finnish_forms_that_were_seen_and_flagged_in_others():
    def finnish(body, _=0):
        return f"Hei Aino,\n\nKiitos viestistäsi ja tilauksesta. {body}\n\nYstävällisin terveisin\nNoor"

    desk = taught(
        [
            "Tavara on nyt ⟦varastossa→hallissa⟧ ja se lähtee pian.",
            "Haemme sen ⟦varastosta→hallista⟧ kun ehdimme.",
            "Uusi ⟦varasto→halli⟧ on jo auki.",
            "Se on ⟦varaston→hallin⟧ takana, mutta ovi on kiinni.",
        ],
        frame=finnish,
    )
    assert_fixes(
        desk, "Olen ⟦varastossa→hallissa⟧ ja odotan, että varaosa tulee ⟦varaston→hallin⟧ ovelle.", frame=finnish
    )
    unseen = finnish("Olen varastolla ja odotan, että varaosa tulee.")
    assert flagged(unseen, desk.advise(unseen)) == ["varastolla"]


def test_the_order_of_day_and_month_is_learned_across_dates():
    dates = ["March 3→3 March", "June 12→12 June", "May 9th→9 May", "October 21→21 October"]
    desk = taught([f"{{news}} The van is due on ⟦{date}⟧." for date in dates])
    assert_fixes(desk, "{news} We open on ⟦April 2, 2027→2 April 2027⟧ and close on 5 July.")
