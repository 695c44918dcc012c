"""Cues, the timed pieces of a transcript, and what in them is speech."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

_LABEL = re.compile(r"(?:- ?|>> ?)?\[?([^\W\d_][^:：\[\]!?\"“]{0,49}?)\]?(?::(?: |$)|：)")
_PARTICLES = {"al", "bin", "da", "de", "del", "der", "di", "la", "le", "van", "von"}
_NOT_NAMES = re.compile(
    r"(?i)(?:again|answer|caution|chapter|day|example|finally|first|hint|important|lesson|"
    r"listen|look|next|note|now|number|ok|okay|one|part|question|remember|reminder|rule|second|"
    r"so|step|third|three|tip|two|update|warning)(?: \w+)?"
)
# Square brackets mark sounds by convention. Round ones may hold speech, so need a known word.
_SOUND = re.compile(
    r"(?<![A-Za-z0-9\])])\[ ?(?:[^\W\d]{2}|[♪♫])[^\[\]]{0,60}\]|[♪♫]+|"
    r"[(*] ?(?:[a-z]+ ){0,2}(?:applau(?:se|ds|ding)|cheer(?:s|ing)|chuckl(?:es|ing)|"
    r"cough(?:s|ing)|crosstalk|inaudible|indistinct|laugh(?:s|ter|ing)|music(?: play(?:s|ing))?|"
    r"sighs|silence) ?[)*]",
    re.IGNORECASE,
)


class Cue(NamedTuple):
    text: str
    start: float
    end: float | None  # None where the file leaves it open
    speaker: str | None = None


def seconds(clock: str) -> float:
    """From "1:02:03.5", "02:03,5" or "123.5"."""
    parts = reversed(clock.replace(",", ".").split(":"))
    return sum(float(part) * 60**i for i, part in enumerate(parts))


def lines_of(cue: Cue) -> list[str]:
    return [" ".join(line.split()) for line in cue.text.split("\n") if line.strip()]


def speech(cues: Iterable[Cue]) -> list[Cue]:
    """The cues that say something, in order of time, each with an end and on one line."""
    ordered = sorted(cues, key=lambda cue: cue.start)
    names = set() if any(cue.speaker for cue in ordered) else _names(ordered)
    spoken = []
    for i, cue in _turns(ordered, names):
        end = ordered[min(i + 1, len(ordered) - 1)].start if cue.end is None else cue.end
        if text := " ".join(_SOUND.sub(" ", cue.text).split()):
            spoken.append(cue._replace(text=text, end=max(cue.start, end)))
    return spoken


def _turns(cues: list[Cue], names: set[str]) -> Iterator[tuple[int, Cue]]:
    """Parts each cue at its `Name:` labels, which hold until the next one."""
    speaker = None
    for i, cue in enumerate(cues):
        said = []
        for line in lines_of(cue):
            if (label := _LABEL.match(line)) and label[1] in names:
                speaker, line = label[1].strip(), line[label.end() :]
            said.append((speaker or cue.speaker, line))
        for name, lines in groupby(said, key=lambda pair: pair[0]):
            yield i, cue._replace(text=" ".join(line for _, line in lines), speaker=name)


def _names(cues: list[Cue]) -> set[str]:
    """The labels that are speakers, and not words before a colon, judged by the whole file."""
    texts = [lines for cue in cues if (lines := lines_of(cue))]
    found = (_LABEL.match(line) for lines in texts for line in lines)
    counts = Counter(label[1] for label in found if label and not _NOT_NAMES.fullmatch(label[1]))
    likely = {label for label in counts if is_name(label)}
    if counts.total() > 0.7 * len(texts):  # as from Zoom, where a name can be any user name
        return likely | {label for label in counts if counts[label] > 1 or " " not in label}
    opening = _LABEL.match(texts[0][0]) if texts else None
    introduced = opening and opening[1] in likely and (" " in opening[1] or len(likely) > 1)
    if introduced or sum(counts[label] > 1 for label in likely) > 1:
        return likely
    return {label for label in likely if counts[label] > 1 and label.isupper()}


def is_name(label: str) -> bool:
    words = label.partition("(")[0].split()
    return 0 < len(words) <= 5 and all(not w[0].islower() or w in _PARTICLES for w in words)
