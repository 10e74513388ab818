"""A draft written in HTML is read with its tags blanked out, so that offsets stay and no fix lands in one."""

from __future__ import annotations

import html
import re

from athena.text.splice import Splice, smallest

_SIGN = re.compile(r"(?i)</(?:p|div|span|a|b|i|strong|em|li|td|h\d|html)>|<br\s*/?>")
_TAG = re.compile(
    r"(?is)<!--.{0,2000}?-->|<(style|script|blockquote)\b.{0,20000}?</\1>"
    r"|</?[a-z][a-z0-9:]*(?:\s(?:\"[^\"]{0,4000}\"|'[^']{0,4000}'|[^<>\"']){0,400})?/?>|&nbsp;"
)
_CODE = re.compile(r"(?is)<(code|pre)\b.{0,20000}?</\1>")
"""Read as code is written in plain text, so that no fix reaches into it."""
_ENTITY = re.compile(r"&#?\w{2,8};")
_MARK = re.compile(r"&(?:rsquo|apos|#39|#x27|#8217);[a-z]{0,2}|&(?:[mn]dash|#821[12]);")
"""Read as the mark that it stands for, or "isn&rsquo;t" would be no negation."""
_EMPTIED_LINK = re.compile(r"(?i)<a\b[^<>]*></a>")
_EMPTIED = re.compile(r"(?i)<(b|i|u|strong|em|code)></\1>")
_BREAK = re.compile(r"(?i)</(p|div|li)>(<\1\b[^<>]*>)")
_LINE_BREAK = re.compile(r"(?i)<br\s*/?>")
_CLOSING = re.compile(r"(?i)(?:</(?:a|b|i|u|strong|em|span)>)*")
_OPENING = re.compile(r"(?i)(?:<(?:a|b|i|u|strong|em|span)\b[^<>]*>)+\Z")
_BLOCK = re.compile(r"(?i)</(?:p|h\d|ul|ol|table|blockquote)>")
_SET_APART = re.compile(
    r"(?is)(?::(?:\s|</\w+>){0,9})?(?:<([ou]l)\b.{0,20000}?</\1>|<table\b(?:(?!<p\b|<br|<table).){0,20000}?</table>)"
)
"""A list or a table of data, from the colon that leads to it. A table with paragraphs only lays the mail out."""
_LINE_GAP = re.compile(r"(?<![^\S\n])[^\S\n]*\n\s*")
_LINE = re.compile(r"(?i)<br\b|</(?:div|li|tr|td)>")


def blanked(raw: str) -> str:
    if "<" not in raw or not _SIGN.search(raw):
        return raw
    fenced = _CODE.sub(lambda code: f"```{'_' * (len(code[0]) - 6)}```", raw)
    return _MARK.sub(lambda mark: html.unescape(mark[0]).ljust(len(mark[0])), _TAG.sub(_blank, fenced))


def _blank(tag: re.Match[str]) -> str:
    return ("\n\n" if _BLOCK.match(tag[0]) else "\n" if _LINE.match(tag[0]) else "").ljust(len(tag[0]))


def around_tags(raw: str, splice: Splice) -> Splice | None:
    """A change to the blanked text as one to the HTML, which loses only emptied tags. None if that cannot be done."""
    if splice.start == splice.end and "\n\n" in splice.text and (edge := _outside_a_list(raw, splice)) is not None:
        return Splice(edge, edge, f"<p>{splice.text.strip()}</p>")
    if splice.text:
        splice = _within_styles(raw, splice)
    tags = [tag for tag in _TAG.finditer(raw) if tag.start() < splice.end and splice.start < tag.end()]
    wholes = [*tags, *_ENTITY.finditer(raw, max(splice.start - 10, 0), splice.end + 10)]
    if any(whole.start() < edge < whole.end() for whole in wholes for edge in splice[:2]):
        return None
    is_recased = bool(tags) and splice.text.lower() == raw[tags[-1].end() : splice.end].lower()
    if splice.text and tags and not is_recased:
        return _line_by_line(raw, splice)
    kept, count = _LINE_BREAK.sub("", "".join(tag[0] for tag in tags)), 1
    while count:
        kept, count = _EMPTIED.subn("", kept)
    if _EMPTIED_LINK.search(kept):
        return None
    # The break between two paragraphs goes as it would in plain text, unless they are styled differently.
    kept = _BREAK.sub(lambda pair: pair[0] * (pair[2] != _last_opening(raw, pair[1], splice.start)), kept)
    return splice._replace(text=kept + splice.text.replace("\n", "<br>"))


def _outside_a_list(raw: str, splice: Splice) -> int | None:
    """Where a new paragraph goes that would otherwise land in a list or table."""
    block = next((each for each in _SET_APART.finditer(raw) if each.start() < splice.start < each.end()), None)
    if block is None:
        return None
    return block.end() if _TAG.sub("", raw[block.start() : splice.start]).strip() else block.start()


def _line_by_line(raw: str, splice: Splice) -> Splice | None:
    """New lines in the place of as many old ones, each between the tags that stood there."""
    read = blanked(raw)
    start, end = len(read[: splice.start].rstrip()), len(read) - len(read[splice.end :].lstrip())
    lines = _LINE_GAP.split(read[start : splice.start] + splice.text + read[splice.end : end])
    gaps = [raw[slice(*gap.span())] for gap in _LINE_GAP.finditer(read, start, end)]
    if len(lines) != len(gaps) + 1 or _TAG.findall(raw[start:end]) != _TAG.findall("".join(gaps)):
        return None
    return smallest(raw, Splice(start, end, "".join(map(str.__add__, lines, [*gaps, ""]))))


def _within_styles(raw: str, splice: Splice) -> Splice:
    """Without the tags of the words beside it, which were read as white space."""
    closing = _CLOSING.match(raw, splice.start, splice.end)
    start = closing.end() if closing else splice.start
    opening = _OPENING.search(raw, start, splice.end)
    return Splice(start, opening.start() if opening else splice.end, splice.text)


def _last_opening(raw: str, name: str, before: int) -> str:
    start = max(raw.rfind(f"<{name}{following}", 0, before) for following in "> ")
    return raw[start : raw.find(">", start) + 1]
