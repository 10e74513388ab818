"""The greeting and the sign-off around the body of a mail, found by their shape."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import NamedTuple

from athena.text.lexicon import CLOSINGS, HONORIFICS, NAME_LINKS, NOBODY, OPENERS
from athena.text.names import Addressee, is_title
from athena.text.tokens import EMOJI, is_unspaced

_LINE = re.compile(r"\S(?:[^\n]*\S)?")
_TAIL = re.compile(rf"(?:[\s,:;!.…、，：！،–—-]|{EMOJI})*$")
_INLINE = re.compile(r"[^,!:\n]{2,50}?(?:[,!:]| [–—-])(?= +\S)")
_LAST_INITIAL = re.compile(r"(?<=[a-z] [A-Z])\.$")
_WORD = re.compile(r"[^\s,]+")
_POSTSCRIPT = re.compile(r"\n\s*(?:P\.? ?P?\.? ?S\b|P\.? ?D\.?:|追伸)")
_LIST_ITEM = re.compile(r"[-*•] \S+ \S+ |[*•] |\d+[.)] ")
SUBJECT_LINE = re.compile(
    r"(?im)^[ \t]{0,8}(?:\*\*)?(?:subject(?: line)?|betreff|objet|asunto|oggetto|assunto|onderwerp|件名) ?[:：][^\r\n]*"
)
_FORMULA = re.compile(
    r"(?i)(?:(?:dans cette attente|dans l['’]attente de (?:vous lire|votre (?:retour|réponse))"
    r"|(?:en )?vous (?:en )?remerciant(?: par avance)?|restant à votre disposition), )?"
    r"(?:veuillez|je vous prie|nous vous prions|recevez)\b[^.!?\d]{0,80}"
    r"\b(?:salutations|sentiments|considération)\b[^.!?,\d]{0,30}\.?"
)
"""A French letter closes with a whole sentence. With another lead-in than these, that says something too."""
_COMMAS = (",", "،", "，")
_SHORTENED = (" Ltd.", " Inc.", " Co.", " Corp.", " Esq.", " Jr.", " S.L.", " S.A.", " B.V.", " e.V.")
_LONGEST_LINE = 70
_SIGN_OFF_REACH, _MOST_SIGN_OFF_LINES = 600, 9


class _Line(NamedTuple):
    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Greeting:
    """`opener + addressee + tail` is the greeting as written."""

    start: int
    end: int
    opener: str
    addressee: Addressee
    tail: str


@dataclass(frozen=True)
class SignOff:
    start: int
    end: int
    closing: str
    signature: str


@dataclass(frozen=True)
class Frame:
    greeting: Greeting | None
    sign_off: SignOff | None
    body_start: int
    body_end: int


def bare(raw: str) -> Frame:
    return _around(raw, None, None)


def find_frame(raw: str, names: frozenset[str], draft: tuple[str, Frame] | None = None) -> Frame:
    """`names` are words known to name a recipient. Given the draft, a new line in a slot's place is that slot."""
    greeting = _find_greeting(raw, names, draft)
    return _around(raw, greeting, _find_sign_off(raw, greeting.end if greeting else 0, draft))


def _around(raw: str, greeting: Greeting | None, sign_off: SignOff | None) -> Frame:
    start, end = greeting.end if greeting else 0, sign_off.start if sign_off else len(raw)
    body = raw[start:end]
    first = end - len(body.lstrip())
    return Frame(greeting, sign_off, first, max(first, start + len(body.rstrip())))


def _core(line: str) -> str:
    return _TAIL.sub("", line, count=1)


def _size(line: str) -> int:
    return len(line) // 3 if is_unspaced(line) else len(line.split())


def _opener_size(words: list[str]) -> int:
    return next((n for n in range(min(len(words), 5), 0, -1) if " ".join(words[:n]).lower() in OPENERS), 0)


def _find_greeting(raw: str, names: frozenset[str], draft: tuple[str, Frame] | None) -> Greeting | None:
    lines = [_Line(m.start(), m.end(), m[0]) for m, _ in zip(_LINE.finditer(raw), range(4), strict=False)]
    if lines and SUBJECT_LINE.match(lines[0].text):
        del lines[0]
    if not lines:
        return None
    for line in lines[:3]:
        if len(line.text) > 30 or "。" in line.text:
            break
        if found := _with_honorific(line):
            return found
    first = lines[0]
    if len(first.text) <= _LONGEST_LINE:
        whole = _parse_greeting(first, names)
        if _greets(whole, first.text) or (len(lines) > 1 and _stands_in_for_greeting(first.text, draft)):
            return whole
    if inline := _INLINE.match(first.text):
        part = _parse_greeting(_Line(first.start, first.start + inline.end(), inline[0]), names)
        if _is_plain_greeting(part) and (part.opener or part.addressee.name.lower() in names):
            return part
    return _below_a_preamble(lines, names)


def _below_a_preamble(lines: list[_Line], names: frozenset[str]) -> Greeting | None:
    """An assistant may introduce its draft with a line or two."""
    for line in lines[1:]:
        if len(line.text) <= _LONGEST_LINE and line.text.endswith(_COMMAS):
            greeting = _parse_greeting(line, names)
            return greeting if greeting.opener and _is_plain_greeting(greeting) else None
    return None


def _stands_in_for_greeting(line: str, draft: tuple[str, Frame] | None) -> bool:
    if draft is None or draft[1].greeting is None:
        return False
    if line.endswith(("?", "。")) or _core(line) in draft[0]:
        return False
    ends_in_the_name = _core(line).rpartition(" ")[2] in draft[1].greeting.addressee.name.split()
    return _size(line) <= 6 if ends_in_the_name else _size(line) <= 3 and not line.endswith((".", ":"))


def _is_plain_greeting(greeting: Greeting) -> bool:
    """A known opener, or none, and then at most a name or a word such as "team"."""
    words = _WORD.findall(greeting.opener)
    rest = words[_opener_size(words) :]
    if rest == words and words:
        return False
    return not _core(greeting.tail) and all(word.lower() in NOBODY | NAME_LINKS or is_title(word) for word in rest)


def _greets(greeting: Greeting, line: str) -> bool:
    if _size(line) > 8:
        return False
    if line.endswith(_COMMAS):
        return _size(line) <= 6 or _is_plain_greeting(greeting)
    if _is_plain_greeting(greeting):
        return True
    named = bool(greeting.addressee.name) and not _core(greeting.tail) and "," not in greeting.opener
    return named and _size(greeting.opener) <= 2 and _core(greeting.opener).lower() not in CLOSINGS and line[-1] != "."


def _with_honorific(line: _Line) -> Greeting | None:
    core = _core(line.text)
    honorific = next((h for h in HONORIFICS if core.endswith(h)), None)
    if honorific is None:
        return None
    name = core.removesuffix(honorific).rstrip()
    if name in NOBODY:
        return Greeting(line.start, line.end, core, Addressee(), line.text[len(core) :])
    return Greeting(line.start, line.end, "", Addressee("", name), line.text[len(name) :])


def _parse_greeting(line: _Line, names: frozenset[str]) -> Greeting:
    core = _core(line.text)
    spans = list(_WORD.finditer(core))
    words = [span[0] for span in spans]
    first = _name_start(words, names, line.text.endswith(_COMMAS))
    if first is None:
        # "Chère Madame" addresses someone, and "Madame, Monsieur" nobody.
        title = words[-1] if words and list(filter(is_title, words)) == words[-1:] else ""
        return Greeting(line.start, line.end, core.removesuffix(title), Addressee(title), line.text[len(core) :])
    stop = first + 1
    while stop < len(words) and (_may_be_name(words[stop]) or words[stop].lower() in names | NAME_LINKS):
        stop += 1
    while words[stop - 1] in NAME_LINKS and stop > first + 1:
        stop -= 1
    titled = first
    while titled and is_title(words[titled - 1]):
        titled -= 1
    title = core[spans[titled].start() : spans[first].start()].strip()
    addressee = Addressee(title, core[spans[first].start() : spans[stop - 1].end()])
    return Greeting(line.start, line.end, core[: spans[titled].start()], addressee, line.text[spans[stop - 1].end() :])


def _may_be_name(word: str) -> bool:
    return word[0].isupper() and word.lower() not in NOBODY


def _name_start(words: list[str], names: frozenset[str], has_comma: bool) -> int | None:
    opener = _opener_size(words)
    known = next((i for i in range(opener, len(words)) if words[i].lower() in names), None)
    if not opener and (known is not None or not has_comma or (names and not any(map(is_title, words)))):
        return known
    first = opener or 1
    while first < len(words) and (is_title(words[first]) or (not opener and words[first].islower())):
        first += 1
    # A surname may begin small, as in "Mr van der Berg".
    capital = next((word for word in words[first:] if word not in NAME_LINKS), "") if is_title(words[first - 1]) else ""
    if (
        first < len(words)
        and _may_be_name(capital or words[first])
        and NOBODY.isdisjoint(w.lower().rstrip(".") for w in words[first:])
    ):
        return first
    return known


def _find_sign_off(raw: str, floor: int, draft: tuple[str, Frame] | None) -> SignOff | None:
    postscript = _POSTSCRIPT.search(raw, max(floor, len(raw) - _SIGN_OFF_REACH))
    end = postscript.start() if postscript else len(raw)
    if found := _sign_off_before(raw, floor, end, draft):
        return found
    # A last paragraph, such as a disclaimer, may stand below it.
    found = _sign_off_before(raw, floor, max(floor, raw.rfind("\n\n", floor, len(raw[:end].rstrip()))), None)
    return (
        found if found and found.closing.endswith(_COMMAS) and _is_signature(found.signature.split("\n")[0]) else None
    )


def _sign_off_before(raw: str, floor: int, end: int, draft: tuple[str, Frame] | None) -> SignOff | None:
    reach = max(floor, end - _SIGN_OFF_REACH)
    lines = [_Line(m.start(), m.end(), m[0]) for m in _LINE.finditer(raw, reach, end)]
    if lines and not floor and not reach:
        del lines[0]
    block: list[_Line] = []
    while lines and len(block) < _MOST_SIGN_OFF_LINES and _may_sign_off(lines[-1].text):
        block.insert(0, lines.pop())
    if not block:
        return None
    closing = _closing_line(raw, block)
    if closing is not None:
        signature = raw[block[closing + 1].start : block[-1].end] if closing + 1 < len(block) else ""
        return SignOff(block[closing].start, block[-1].end, block[closing].text, signature)
    return _without_closing(raw, block, draft)


def _may_sign_off(line: str) -> bool:
    return (len(line) <= _LONGEST_LINE and not _LIST_ITEM.match(line)) or _FORMULA.fullmatch(line) is not None


def _is_signature(line: str) -> bool:
    name = _LAST_INITIAL.sub("", line.lstrip("-–—~/ "))
    if not name or not name[0].isalpha() or set(name) & set("/@:") or (len(name) > 2 and not name[-1].isalnum()):
        return False
    words = name.split()
    return _size(name) <= 3 and (len(words) == 1 or not any(w[0].islower() and w not in NAME_LINKS for w in words))


def _is_sentence(line: str) -> bool:
    return _size(line) > 3 and line.endswith((".", "?", "!", "。")) and not line.endswith(_SHORTENED)


def _opens_paragraph(raw: str, line: _Line) -> bool:
    lead = raw[max(0, line.start - 8) : line.start]
    return lead[len(lead.rstrip()) :].count("\n") > 1


def _closing_line(raw: str, block: list[_Line]) -> int | None:
    for index in reversed(range(len(block))):
        line, rest = block[index], block[index + 1 :]
        if any(_is_sentence(other.text) for other in rest):
            break
        signed = bool(rest) and (_is_signature(rest[0].text) or rest[0].text.startswith(("[", "{")))
        if _core(line.text).lower() in CLOSINGS or (line.text.endswith(_COMMAS) and _size(line.text) <= 7):
            return index
        if signed and _FORMULA.fullmatch(line.text):
            return index
        directly_above = signed and _opens_paragraph(raw, line) and not _opens_paragraph(raw, rest[0])
        if directly_above and _size(line.text) <= 5 and not line.text.endswith((":", "?", "。")):
            # A name above a role looks the same, but has the closing above it.
            is_a_name = index and _is_signature(line.text) and _core(block[index - 1].text).lower() in CLOSINGS
            return index - bool(is_a_name)
    return None


def _without_closing(raw: str, block: list[_Line], draft: tuple[str, Frame] | None) -> SignOff | None:
    last = block[-1]
    closing, comma, name = last.text.rpartition(", ")
    if comma and closing.lower() in CLOSINGS and _is_signature(name):
        return SignOff(last.start, last.end, closing + ",", name)
    if draft and draft[1].sign_off and (signed := _under_the_name(raw, block, draft[1].sign_off.signature)):
        return signed
    lead_in = raw[: last.start].rstrip()[-1:]
    if lead_in == ":":
        return None
    if _is_signature(last.text) and (_opens_paragraph(raw, last) or lead_in in ".!?。"):
        return SignOff(last.start, last.end, "", last.text)
    if draft and draft[1].sign_off and _opens_paragraph(raw, last) and _size(last.text) <= 4:
        is_new = _core(last.text) not in draft[0][: draft[1].body_end] and not last.text.endswith(("?", "。"))
        return SignOff(last.start, last.end, last.text, "") if is_new else None
    return None


def _under_the_name(raw: str, block: list[_Line], signature: str) -> SignOff | None:
    """A last paragraph with the name that the draft was signed with, on its first line or below a closing."""
    start = next((index for index in reversed(range(len(block))) if _opens_paragraph(raw, block[index])), len(block))
    for line in block[start : start + 2]:
        if line.text.split()[:1] == signature.split()[:1] and _size(line.text) <= 5 and not _is_sentence(line.text):
            closing = "" if line is block[start] else block[start].text
            if not _is_sentence(closing):
                return SignOff(block[start].start, block[-1].end, closing, raw[line.start : block[-1].end])
    return None
