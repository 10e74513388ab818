"""Model-written months of mail. The other files in tests/months are kept for measuring."""

from pathlib import Path
from statistics import mean

import pytest

from athena.evaluation.playing import read_rows
from tests.support.desk import Desk

MONTHS = Path(__file__).parents[1] / "months"


@pytest.mark.usefixtures("meaning")
def test_eight_months_reach_their_floors_together():
    """One person's figures move by several points whenever the classifier is trained anew."""
    names = ["account-executive", "kirjanpitaja", "lettings-agent", "produce-wholesaler", "solicitor"]
    names += ["billing-support", "enterprise-seller", "financial-adviser"]
    people = [Desk().play(read_rows(MONTHS / f"{name}.jsonl")).columns() for name in names]
    assert min(person["habitSaved"] for person in people) >= 0.3
    assert mean(person["habitSaved"] for person in people) >= 0.51
    assert mean(person["precision"] for person in people) >= 0.82
    assert sum(person["worse"] for person in people) <= 32
    assert sum(person["invented"] for person in people) == 0


@pytest.mark.usefixtures("meaning")
def test_sentences_are_still_cut_while_a_new_group_of_them_is_on_trial():
    assert Desk().play(read_rows(MONTHS / "nurse.jsonl")).columns()["allSaved"] >= 0.46
