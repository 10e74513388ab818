"""A draft written in HTML is read with its tags blanked out, so that offsets stay and no fix lands in one."""

from __future__ import annotations

import html
import re

from athena.text.splice import Splice

_SIGN = re.compile(r"(?i)</(?:p|div|span|a|b|i|strong|em|li|td|h\d|html)>|<br\s*/?>")
_TAG = re.compile(
    r"(?is)<!--.{0,2000}?-->|<(style|script|blockquote)\b.{0,20000}?</\1>"
    r"|</?[a-z][a-z0-9:]*(?:\s(?:\"[^\"]{0,4000}\"|'[^']{0,4000}'|[^<>\"']){0,400})?/?>|&nbsp;"
)
_ENTITY = re.compile(r"&#?\w{2,8};")
_MARK = re.compile(r"&(?:rsquo|apos|#39|#x27|#8217);[a-z]{0,2}|&(?:[mn]dash|#821[12]);")
"""Read as the mark that it stands for, or "isn&rsquo;t" would be no negation."""
_EMPTIED_LINK = re.compile(r"(?i)<a\b[^<>]*></a>")
_EMPTIED = re.compile(r"(?i)<(b|i|u|strong|em)></\1>")
_BLOCK = re.compile(r"(?i)</(?:p|h\d|ul|ol|table|blockquote)>")
_LINE = re.compile(r"(?i)<br\b|</(?:div|li|tr|td)>")


def blanked(raw: str) -> str:
    if "<" not in raw or not _SIGN.search(raw):
        return raw
    return _MARK.sub(lambda mark: html.unescape(mark[0]).ljust(len(mark[0])), _TAG.sub(_blank, raw))


def _blank(tag: re.Match[str]) -> str:
    return ("\n\n" if _BLOCK.match(tag[0]) else "\n" if _LINE.match(tag[0]) else "").ljust(len(tag[0]))


def around_tags(raw: str, splice: Splice) -> Splice | None:
    """A change to the blanked text as one to the HTML, which loses only emptied tags. None if that cannot be done."""
    tags = [tag for tag in _TAG.finditer(raw) if tag.start() < splice.end and splice.start < tag.end()]
    wholes = [*tags, *_ENTITY.finditer(raw, max(splice.start - 10, 0), splice.end + 10)]
    if any(whole.start() < edge < whole.end() for whole in wholes for edge in splice[:2]):
        return None
    if splice.text and tags:
        return None
    kept, count = "".join(tag[0] for tag in tags), 1
    while count:
        kept, count = _EMPTIED.subn("", kept)
    if _EMPTIED_LINK.search(kept):
        return None
    return splice._replace(text=splice.text.replace("\n", "<br>") + kept)
