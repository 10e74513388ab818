"""A person who presses each fix, and then corrects what they do not want."""

import pytest

from tests.support.desk import news
from tests.support.events import artifact, event, situation

OPENINGS = ["I hope this email finds you well.", "I hope you are doing well.", "I hope all is well with you."]


class Writer:
    def __init__(self, service):
        self._service, self._count = service, 0

    async def fixes(self, draft):
        asked = {"task": "edit", "situation": situation(self._count), "draft": artifact(draft)}
        self._brief = await self._service.call("brief", asked)
        return self._brief["fixes"]

    async def send(self, draft, sent, *, skipping=False):
        """Gives what the fixes took out and put in."""
        draft, sent = (each.format(news=news(self._count), other=news(self._count + 4)) for each in (draft, sent))
        fixes = await self.fixes(draft)
        taken = [fix["id"] for fix in fixes if not (skipping and fix["sensitive"])]
        pressed = {"briefId": self._brief["id"], "appliedFixIds": taken}
        await self._service.learn([event(draft, sent, self._count, **pressed)])
        self._count += 1
        return [(draft[fix["start"] : fix["end"]].strip(), fix["text"].strip()) for fix in fixes]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("All our prices include VAT and delivery.", "All our prices exclude VAT and delivery."),
        ("Installation is included in this price.", "Installation is not included in this price."),
        ("If I am away, my colleague Ana can help.", "If I am away, my colleague Ravi can help."),
    ],
)
async def test_a_line_that_is_corrected_each_time_is_soon_offered_as_corrected(service, old, new):
    writer = Writer(service)
    offered = [await writer.send("{news}", f"{{news}}\n\n{line}") for line in [old] * 10 + [new] * 9]
    assert offered[9] == [("", old)]
    assert offered[14:] == [[("", new)]] * 5


async def test_a_sentence_that_is_put_back_three_times_is_spared_until_it_is_cut_again(service):
    writer, own = Writer(service), "I hope you had a good weekend."
    offered = []
    for opening in [*OPENINGS * 2, *[own, *OPENINGS[:2]] * 4]:
        draft = f"{opening} {{news}} {{other}}"
        fixes = await writer.send(draft, draft if opening == own else "{news} {other}")
        offered += [fixes] * (opening == own)
    assert offered == [[(own, "")]] * 3 + [[]]
    await writer.send(f"{own} {{news}} {{other}}", "{news} {other}")
    assert await writer.fixes(f"{own} {news(1)}")


async def test_a_word_that_is_put_back_beside_one_neighbour_is_spared_there(service):
    writer, kept = Writer(service), "Vans wait at the loading platform."
    for verb in ("tracks vans", "has maps", "is quick", "runs offline", "prints labels"):
        await writer.send(f"{{news}} The platform {verb}.", f"{{news}} The app {verb}.")
    assert [await writer.send(kept, kept) for _ in range(2)] == [[("platform", "app")], []]
    assert await writer.fixes("The platform is new.")


async def test_a_fix_that_apply_all_passes_over_counts_half_against_its_rule(service):
    writer, line = Writer(service), "All our prices include VAT and delivery."
    draft = f"{OPENINGS[0]} {{news}}"
    for _ in range(10):
        await writer.send(draft, f"{{news}}\n\n{line}")
    offered = [("", line) in await writer.send(draft, "{news}", skipping=True) for _ in range(7)]
    assert offered == [True] * 6 + [False]
    assert [each["status"] for each in await service.items("rules.list") if line in each["rule"]] == ["stale"]


async def test_a_typed_cap_that_is_always_passed_over_waits_in_the_inbox(service):
    writer = Writer(service)
    cap = await service.call("rules.write", {"rule": "never more than 12% off"})
    for _ in range(12):
        await writer.send("{news} I can offer 20% off. {other}", "{news} I can offer 20% off.", skipping=True)
    assert (await service.call("open", {"ref": cap["ref"]}))["status"] == "stale"
    assert any("12% off" in item["title"] for item in await service.items("review.list"))
