"""The habits that an invented mail writer can have. They share no code with the learner."""

from __future__ import annotations

import random
import re
from collections.abc import Callable
from functools import partial

from athena.evaluation.mail import HOME, Mail, corpus, nonsense
from athena.evaluation.streams import Habit

MailHabit = Habit[Mail]
_Edit = Callable[[Mail, random.Random], None]
_SLOT = re.compile(r"\\\{(\w+)\\\}")


def _pattern(template: str) -> str:
    """Wording as a regular expression, with its slots as groups and whole words at its ends."""
    edges = [r"\b" if character.isalpha() and character < "\u3000" else "" for character in (template[0], template[-1])]
    slots = _SLOT.sub(lambda slot: f"(?P<{slot[1]}>[^?]*[^? ])", re.escape(template))
    return edges[0] + slots + edges[1]


def _each_sentence(change: Callable[[str], str]) -> _Edit:
    def edit(mail: Mail, _: random.Random) -> None:
        mail.paragraphs = [[new for old in paragraph if (new := change(old))] for paragraph in mail.paragraphs]

    return edit


def _substitution(pattern: str, new: str | Callable[[re.Match[str]], str]) -> _Edit:
    return _each_sentence(partial(re.compile(pattern).sub, new))


def _replacing(old: str, new: str) -> _Edit:
    return _substitution(_pattern(old), lambda match: new.format(**match.groupdict()))


def _dropping_words(words: str) -> _Edit:
    if words[0].isupper():
        return _substitution(_pattern(words) + r" (\w)", lambda match: match[1].upper())
    return _substitution(" ?" + _pattern(words), "")


def _greeting(form: str, mail: Mail, _: random.Random) -> None:
    mail.greeting = form.format(**mail.slots)


def _sign_off(form: str, mail: Mail, _: random.Random) -> None:
    mail.sign_off = form.format(me=corpus(mail.language)["signature"])


def _rewording(phrase: str, mail: Mail, rng: random.Random) -> None:
    new = nonsense(mail.language, rng, 2, 4)
    _replacing(phrase, new.capitalize() if phrase[0].isupper() else new)(mail, rng)


def _adding(place: str, template: str, mail: Mail, _: random.Random) -> None:
    text = template.format(**mail.slots)
    paragraphs = [paragraph for paragraph in mail.paragraphs if paragraph]
    if "{company}" in template and not any(mail.slots["company"] in line for lines in paragraphs for line in lines):
        return
    if place == "postscript":
        mail.postscript = text
    elif place == "end":
        mail.paragraphs.append([text])
    elif place == "start":
        paragraphs[0].insert(0, text)
    elif place == "tail":
        paragraphs[-1].append(text)
    else:
        for paragraph, index in [(p, i) for p, i in mail.places() if place.removeprefix("after ") in p[i]][:1]:
            paragraph.insert(index + 1, text)


def _limiting(template: str, bound: str, value: int) -> _Edit:
    clamp = min if bound == "max" else max
    pattern = r"(\d+)".join(map(re.escape, template.split("{}")))
    return _substitution(pattern, lambda match: template.format(clamp(int(match[1]), value)))


def _subject(old: str, new: str, mail: Mail, _: random.Random) -> None:
    if match := re.fullmatch(_pattern(old), mail.subject):
        mail.subject = new.format(**match.groupdict())


def _copying(mail: Mail, _: random.Random) -> None:
    mail.cc = f"accounts@{HOME}"


def _contracting(mail: Mail, rng: random.Random) -> None:
    for long, short in corpus(mail.language)["habits"]["contractions"]:
        _replacing(long, short)(mail, rng)


def _traits(language: str) -> dict[str, list[tuple[str, _Edit]]]:
    stop, bang = corpus(language)["stops"]
    return {
        "exclamation": [("none", _substitution(bang, stop))],
        "emoji": [("none", _substitution(" ?[\u2728\U0001f300-\U0001faff]", ""))],
        "dashes": [
            ("comma", _substitution(" [–—] ", ", ")),
            ("hyphen", _substitution(" [–—] ", " - ")),
            ("stop", _substitution(r" [–—] (\w)", lambda match: ". " + match[1].upper())),
        ],
        "bullets": [("hyphen", _substitution(r"(?m)^\* ", "- ")), ("none", _substitution(r"(?m)^\* ", ""))],
        "bold": [("none", _substitution(r"\*\*", ""))],
        "contractions": [("use", _contracting)],
        "copy": [("accounts", _copying)],
    }


def catalogue(language: str) -> list[list[MailHabit]]:
    """Groups of habits. Those of one group exclude each other, and the groups are in the order in which they apply."""
    words = corpus(language)
    habits = words["habits"]
    groups: list[list[MailHabit]] = [
        [Habit(f"greeting {form}", partial(_greeting, form)) for form in habits["greetings"]],
        [Habit(f"sign-off {form}", partial(_sign_off, form)) for form in habits["closings"]],
        [Habit(f"subject {new}", partial(_subject, old, new)) for old, new in habits["subjects"]],
    ]
    single = [Habit(f"drop {s}", _substitution(f"^{_pattern(s)}$", "")) for s in words["openers"] + words["enders"]]
    single += [Habit(f"drop {phrase}", _dropping_words(phrase)) for phrase in habits["dropped"]]
    single += [Habit(f"replace {old}", _replacing(old, new)) for old, new in habits["replaced"]]
    single += [Habit(f"reword {p}", partial(_rewording, p), predictable=False) for p in habits["reworded"]]
    single += [Habit(f"limit {limit[0]}", _limiting(*limit)) for limit in habits["limits"]]
    groups += [[habit] for habit in single]
    groups += [[Habit(f"{trait} {way}", edit) for way, edit in ways] for trait, ways in _traits(language).items()]
    groups.append([Habit(f"add {text}", partial(_adding, place, text)) for place, text in habits["added"]])
    return groups
