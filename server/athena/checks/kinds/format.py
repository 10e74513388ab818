"""The shape that the person gives a subject or a short field: a prefix, a suffix, an order of parts, a case."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher

from athena.checks import cautions
from athena.checks.base import MISS, Fate, Match, Result, Suggestion, marks_of, quoted, require, whole_field
from athena.checks.draft import COPY_FIELDS, SUBJECT, Draft, Revision
from athena.checks.fields import FieldCheck
from athena.checks.values import CONTENT
from athena.checks.wording import changes_meaning
from athena.text.patterns import fill
from athena.text.splice import Splice, smallest
from athena.text.tokens import UNSPACED

_SLOT = re.compile(r"\{([1-4]|company|name|field:[\w.-]+)\}")
_PIECE = re.compile(rf"[^\W{UNSPACED}]+|[\s\S]")
_SEPARATED_TAIL = re.compile(r"( ?[-–—|:,/(]+ ?)\w.*")
_CASES: dict[str, tuple[Callable[[str], str], str]] = {
    "": (str, ""),
    "capital": (lambda text: text[:1].upper() + text[1:], "with a capital first letter"),
    "lower": (str.lower, "in lower case"),
    "upper": (str.upper, "in capitals"),
    "title": (lambda text: re.sub(r"(?<![\w'’])\w", lambda m: m[0].upper(), text), "with each word capitalised"),
    "name": (str.title, "in the case of a name"),
    "sentence": (str.capitalize, "in sentence case"),
}
_ALL = "{1}"
_Block = tuple[int, int, int]


@dataclass(frozen=True, kw_only=True)
class TextFormat(FieldCheck):
    old: str = _ALL
    to: str = _ALL
    case: str = ""

    name = "format"
    help = (
        "Reshapes a subject or field from `old` to `to`. Slots: {1} to {4}, {company} {name} {field:NAME}. "
        "case: capital, lower, upper, title, name or sentence."
    )
    example = {"field": "dealname", "old": "{1} deal", "to": "{1} (new business)"}

    @classmethod
    def propose(cls, revision: Revision) -> Iterator[Suggestion]:
        for field, old, new in revision.changed_values():
            if not new or "{" in old + new or not any(map(str.isalpha, old + new)):
                continue
            found: list[TextFormat] = []
            for source, shape in _shapes(old, new):
                for to in dict.fromkeys([_with_known_values(shape, revision.before, field), shape]):
                    options = (cls(field=field, old=source, to=to, case=case) for case in _CASES)
                    fitting = [check for check in options if _SLOT.search(to) and check.wanted(revision.before) == new]
                    found += fitting[:1] if fitting and not fitting[0].case and field != SUBJECT else fitting[:3]
            for order, check in enumerate(sorted(dict.fromkeys(found), key=lambda check: check.rank)):
                is_plain = len(_SLOT.findall(check.old)) <= 1 and (check.old.startswith("{") or check.old.endswith("}"))
                yield Suggestion(check, old, new, main=not order and is_plain)

    def check_params(self) -> None:
        super().check_params()
        require(self.case in _CASES, f"case must be one of {', '.join(filter(None, _CASES))}")
        require(self.old != self.to or self.case, "to must differ from old, or a case be given")
        parts = _SLOT.findall(self.old)
        require(
            all(part.isdigit() for part in parts) and "}{" not in self.old,
            "old takes only {1} to {4}, with text between",
        )
        require(
            {part for part in _SLOT.findall(self.to) if part.isdigit()} <= set(parts), "to uses a part that old lacks"
        )

    def _apply(self, value: str, draft: Draft) -> str | None:
        spans = _match(self.old, value)
        if spans is None:
            return None
        known = _known_values(draft, self.field) if re.search(r"\{\D", self.to) else {}
        shape = fill(self.to, known | {part: f"{{{part}}}" for part in spans}, _SLOT)
        if shape is None or (
            shape != self.old and _literal_size(shape) >= _literal_size(self.old) and _match(shape, value)
        ):
            return None
        return fill(shape, {part: _CASES[self.case][0](value[low:high]) for part, (low, high) in spans.items()}, _SLOT)

    def wanted(self, draft: Draft) -> str | None:
        wanted = self._apply(draft.value(self.field), draft)
        return wanted if wanted is None or self._apply(wanted, draft) in (None, wanted) else None

    def matches(self, draft: Draft) -> list[Match]:
        value = draft.value(self.field)
        return [Match(*smallest(value, Splice(0, len(value), match.text or ""))) for match in super().matches(draft)]

    def fate(self, revision: Revision, match: Match) -> Fate | None:
        old, new = revision.values(self.field)
        was, now = _match(self.old, old) or {}, _match(self.to, new)
        if new == self.wanted(revision.before):
            return whole_field(revision, self.field)
        if self.case or now is None or self._apply(new, revision.before) not in (None, new):
            return MISS
        # The shape is right, and the part inside it was edited as well.
        if any(old[slice(*was[part])].lower() == new[slice(*now[part])].lower() for part in was if part in now):
            return MISS
        alignment = revision.alignment(self.field)
        outside = [
            [i for i, start in enumerate(text.starts) if not any(low <= start < high for low, high in spans.values())]
            for text, spans in ((alignment.before, was), (alignment.after, now))
        ]
        marks = marks_of(alignment, *outside)
        return Fate(Result.HIT, marks) if marks and _literal_size(self.to) else None

    def sentence(self) -> str:
        case = f" {_CASES[self.case][1]}" if self.case else ""
        if self.old == self.to == _ALL:
            return f"Write {self.label}{case}"
        instead = f" instead of {self._spoken(self.old)}" if self.old not in (_ALL, "") else ""
        if self.to == _ALL and self.old.count("{") == 1:
            return (
                f"Leave {quoted(self.old.replace(_ALL, '…').strip('… '))} out of {self.label}"
                + f", and write it{case}" * bool(case)
            )
        return f"Write {self.label} as {self._spoken(self.to)}{instead}{case}"

    def _spoken(self, shape: str) -> str:
        several = len(_SLOT.findall(self.old)) > 1
        return quoted(
            _SLOT.sub(lambda m: "…" if m[1] == "1" and not several else f"‹{m[1].removeprefix('field:')}›", shape)
        )

    @property
    def topic(self) -> Hashable:
        return (self.name, self.field, self.old, self.to.startswith(_ALL), self.to.endswith(_ALL))

    @property
    def fills_area(self) -> bool:
        return self.field != SUBJECT

    @property
    def rank(self) -> float:
        named = bool(re.search(r"\{\D", self.to))
        return 0.3 + 0.2 * len(_SLOT.findall(self.old)) + 0.01 * list(_CASES).index(self.case) - 0.1 * named

    @property
    def adds(self) -> bool:
        return self.field == SUBJECT and self.old == _ALL and any(map(str.isalpha, _SLOT.sub("", self.to)))

    @property
    def caution(self) -> str:
        is_weighty = changes_meaning(_SLOT.sub("", self.old), _SLOT.sub("", self.to))
        return super().caution or cautions.CHANGES_MEANING * is_weighty

    @property
    def quotes_mail(self) -> bool:
        return any(map(str.isalnum, _SLOT.sub("", self.old + self.to)))


def _literal_size(shape: str) -> int:
    return len(_SLOT.sub("", shape))


def _match(shape: str, value: str) -> dict[str, tuple[int, int]] | None:
    """Where each slot lies in a value of this shape."""
    head, *rest = _SLOT.split(shape)
    if not value.startswith(head) or (not rest and value != head):
        return None
    spans, offset = {}, len(head)
    for index in range(0, len(rest), 2):
        literal, is_last = rest[index + 1], index + 2 == len(rest)
        end = (
            (len(value) - len(literal) if value.endswith(literal) else -1)
            if is_last
            else value.find(literal, offset + 1)
        )
        if end <= offset:
            return None
        spans[rest[index]], offset = (offset, end), end + len(literal)
    return spans


def _known_values(draft: Draft, field: str) -> dict[str, str]:
    others = {name: value for name, value in draft.fields.items() if name not in (field, CONTENT, *COPY_FIELDS)}
    return {f"field:{name}": value for name, value in others.items() if 1 < len(value) <= 80} | draft.slots


def _with_known_values(shape: str, draft: Draft, field: str) -> str:
    known = sorted(_known_values(draft, field).items(), key=lambda item: (-len(item[1]), item[0]))
    for name, value in known:
        if value in shape and _SLOT.fullmatch(f"{{{name}}}"):
            shape = re.sub(rf"(?<![\w{{:]){re.escape(value)}(?![\w}}])", f"{{{name}}}", shape, count=1)
    return shape


def _shared_blocks(old: list[str], new: list[str]) -> list[_Block]:
    """Up to three runs of words that both values have, in any order, the longest first."""
    left, right = [piece.lower() for piece in old], [piece.lower() for piece in new]
    blocks = []
    for _ in range(4):
        a, b, size = SequenceMatcher(None, left, right, autojunk=False).find_longest_match()
        words = [offset for offset in range(size) if left[a + offset][0].isalnum()]
        if (a, size) == (0, len(left)) or (b, size) == (0, len(right)):
            words = [0, size - 1] if words else []
        left[a : a + size], right[b : b + size] = ["<<"] * size, [">>"] * size
        if words:
            blocks.append((a + words[0], b + words[0], words[-1] + 1 - words[0]))
    return blocks[:3]


def _shapes(old: str, new: str) -> Iterator[tuple[str, str]]:
    yield old, new
    left, right = _PIECE.findall(old), _PIECE.findall(new)
    blocks = _shared_blocks(left, right)
    for chosen in [[block] for block in blocks] + [sorted(blocks)] * (len(blocks) > 1):
        source, shape = list(left), list(right)
        for number, (a, b, size) in enumerate(chosen, 1):
            source[a : a + size] = shape[b : b + size] = [f"{{{number}}}"] + [""] * (size - 1)
        if "}{" not in (pattern := "".join(source)):
            yield pattern, "".join(shape)
        if pattern.startswith(_ALL) and len(chosen) == 1 and (tail := _SEPARATED_TAIL.fullmatch(pattern[len(_ALL) :])):
            yield f"{_ALL}{tail[1]}{{2}}", "".join(shape)
