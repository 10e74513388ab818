"""How a mail closes: "Thanks," above the person's name, the name alone, or nothing."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace

from athena.checks import cautions
from athena.checks.base import MISS, WHOLE, Check, Fate, Match, Suggestion, quoted, require
from athena.checks.draft import Draft, Revision
from athena.checks.values import CONTENT
from athena.text.language import compatible
from athena.text.splice import Splice, smallest
from athena.text.tokens import Text

ME = "{me}"
CLOSING = "{closing}"
_LONGEST = 300


@dataclass(frozen=True, kw_only=True)
class SignOffForm(Check):
    form: str
    language: str = ""
    replaces: str = ""
    """Only this closing is changed."""
    missing: bool = False
    """Also for drafts with no sign-off."""

    name = "sign_off"
    help = 'The closing lines. {closing} and {me} are those of the draft. "" is none; missing: true also adds it.'
    example = {"form": "Thanks,\n{me}"}
    area = "#sign_off"
    order = 9

    @classmethod
    def propose(cls, revision: Revision) -> Iterator[Suggestion]:
        before, after = revision.before, revision.after
        old, new = _written(before), _written(after)
        if old == new or len(new) > _LONGEST or not after.text(CONTENT):
            return
        was = before.frame.sign_off
        for index, form in enumerate(forms(after, was.closing if was else "", was.signature if was else "")):
            yield Suggestion(cls(form=form, language=before.language, missing=not was), old, new, main=not index)
            if was and was.closing:
                yield Suggestion(cls(form=form, language=before.language, replaces=was.closing), old, new, main=False)

    def check_params(self) -> None:
        require(len(self.form) <= _LONGEST, f"form must have at most {_LONGEST} characters")
        require("{" not in _without_slots(self.form), "the slots of a sign-off are {closing} and {me}")

    def matches(self, draft: Draft) -> list[Match]:
        frame, sign_off = draft.frame, draft.frame.sign_off
        if not self._concerns(draft) or self.obeys(draft):
            return []
        block = self._block(draft)
        if sign_off is None:
            return [Match(frame.body_end, frame.body_end, draft.line_break * 2 + block)]
        splice = smallest(draft.content, Splice(sign_off.start if block else frame.body_end, sign_off.end, block))
        gone = Text(draft.content, splice.start, splice.end)
        # A phone number goes with a signature, and a day with "Looking forward to Tuesday,".
        return (
            [] if gone.protected else [Match(*splice, caution=cautions.of_losing(gone, 0, len(gone), "date", "figure"))]
        )

    def _concerns(self, draft: Draft) -> bool:
        sign_off = draft.frame.sign_off
        if not draft.is_mail or not draft.text(CONTENT) or not compatible(self.language, draft.language):
            return False
        if sign_off is None:
            return self.missing
        return not self.replaces or sign_off.closing.lower() == self.replaces.lower()

    def _block(self, draft: Draft) -> str:
        sign_off = draft.frame.sign_off
        closing, signature = (sign_off.closing, sign_off.signature) if sign_off else ("", "")
        form = self.form.replace("\n", draft.line_break)
        head, me, tail = form.partition(ME)
        if me and tail:
            signature = signature.removesuffix(tail)
        return (head.replace(CLOSING, closing) + (signature if me else "") + tail).strip()

    def obeys(self, draft: Draft) -> bool:
        block = self._block(draft)
        if _written(draft).split() == block.split():
            return True
        # A form of an unusual shape is not recognised as a sign-off, or only in part.
        written = _written(draft)
        return len(block) > len(written) and draft.content.rstrip().endswith(block)

    def fate(self, revision: Revision, match: Match) -> Fate | None:
        return WHOLE if _written(revision.after).split() == self._block(revision.before).split() else MISS

    def sentence(self) -> str:
        instead = f" instead of {quoted(self.replaces)}" if self.replaces else ""
        if not self.form:
            return f"Leave out the sign-off {quoted(self.replaces)}" if self.replaces else "Use no sign-off"
        if self.form == ME:
            return f"Sign with your name alone{instead}"
        if self.form.startswith(CLOSING):
            return f"Sign as {quoted(self.form.removeprefix(CLOSING).replace(ME, '‹your name›'))}"
        shown = self.form.removesuffix("\n" + ME).replace(ME, "‹your name›")
        return f"Sign off with {quoted(shown)}{instead}"

    def agrees(self, other: Check) -> bool:
        return isinstance(other, SignOffForm) and other.form == self.form

    @property
    def topic(self) -> Hashable:
        return (self.name, self.language, self.replaces.lower())

    @property
    def wider(self) -> Check | None:
        return replace(self, replaces="") if self.replaces else None

    @property
    def rank(self) -> float:
        return 2 * bool(self.replaces) + 0.5 * (ME not in self.form) + 0.2 * (CLOSING not in self.form)


def _written(draft: Draft) -> str:
    sign_off = draft.frame.sign_off
    return draft.content[sign_off.start : sign_off.end].replace("\r\n", "\n") if sign_off else ""


def _without_slots(form: str) -> str:
    return form.replace(ME, "").replace(CLOSING, "")


def forms(draft: Draft, closing: str, signature: str) -> list[str]:
    """The forms that give this page's sign-off from a draft with this closing and signature, the likeliest first."""
    written, signature = _written(draft), signature.replace("\r\n", "\n")
    signed = [written]
    if signature and (written.endswith(signature) or f"\n{signature}\n" in f"\n{written}"):
        head, _, tail = written.rpartition(signature)
        signed.insert(0, head + ME + tail)
    kept = [CLOSING + form.removeprefix(closing) for form in signed if closing and form.startswith(closing + "\n")]
    return [form for form in kept + signed if "{" not in _without_slots(form)]
