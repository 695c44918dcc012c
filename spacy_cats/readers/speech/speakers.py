"""Who speaks, where the names stand among the speech."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from ...text.marks import is_name, label
from .cues import Cue, lines_of
from .sounds import names_a_sound

_NOT_NAMES = re.compile(
    r"(?i)(?:again|answer|caution|chapter|day|example|finally|first|hint|important|lesson|"
    r"listen|look|next|note|now|number|ok|okay|one|part|question|remember|reminder|rule|second|"
    r"so|step|third|three|tip|two|update|warning)(?: \w+)?"
)
_IN_BRACKETS = re.compile(r"\[(?P<name>[A-Z][a-z]+(?: [A-Z\d][\w.'-]*){0,3}|SPEAKER.\d+)\] (?=\w)")
_LONE_NAME = re.compile(r"[^\W\d_][^:!?\n]{0,60}(?<![.,;。，、！？])")


def turns(cues: Sequence[Cue]) -> Iterator[list[Cue]]:
    """Each cue's parts, one for each speaker and on one line. A `Name:` holds until the next."""
    if not any(cue.speaker for cue in cues):
        cues = _named_by_lines(cues)
    stated = {cue.speaker for cue in cues if cue.speaker}
    names = stated | (_names(cues) if not stated or _mostly_labelled(cues) else set())
    speaker = opener = None
    for cue in cues:
        if cue.speaker != opener:
            speaker = opener = cue.speaker
        said = []
        for line in lines_of(cue):
            if (found := _label(line)) and found["name"] in names:
                speaker, line = found["name"].strip(), line[found.end() :]
            said.append((speaker, line))
        yield [
            cue._replace(text=" ".join(line for _, line in lines).strip(), speaker=name)
            for name, lines in groupby(said, key=lambda pair: pair[0])
        ]


def _label(line: str) -> re.Match[str] | None:
    """In "[Editor: he means May]" the colon is part of a remark."""
    if found := _IN_BRACKETS.match(line):
        return None if names_a_sound(found["name"]) or line[found.end()].islower() else found
    found = label(line)
    return found if found and found[0].count("[") == found[0].count("]") else None


def _mostly_labelled(cues: Sequence[Cue]) -> bool:
    """As where only the turns that start on a full minute have a time after their name."""
    labels = (_label(line) for cue in cues for line in lines_of(cue)[1:])
    return sum(bool(each and is_name(each["name"])) for each in labels) > len(cues) / 2


def _named_by_lines(cues: Sequence[Cue]) -> Sequence[Cue]:
    """Takes names from lines of their own, if nearly every time has one below or above it."""
    texts = [lines_of(cue) for cue in cues]
    below = [lines[0] if len(lines) > 1 else "" for lines in texts]
    above = ["", *(lines[-1] if lines else "" for lines in texts[:-1])]
    for found in (below, above):
        uses = Counter(line for line in found if _LONE_NAME.fullmatch(line))
        proper = {line for line in uses if is_name(line) and (uses[line] > 1 or line.istitle())}
        names = proper | {line for line in uses if uses[line] > 1 and len(line.split()) < 4}
        n_named, n_cues = sum(uses[name] for name in names), sum(map(bool, texts[1:]))
        speaks = found is below or all(len(lines) > 1 for lines in texts[1:-1])
        few = 0 < len(names) <= min(3 + n_named / 6, 3 * len(proper))
        if speaks and few and n_named > max(0.8 * n_cues, 1):
            for i, name in enumerate(found):
                if name in names:
                    texts[i - (found is above)].pop(0 if found is below else -1)
            return [
                cue._replace(text="\n".join(lines), speaker=name if name in names else None)
                for cue, lines, name in zip(cues, texts, found, strict=True)
            ]
    return cues


def _names(cues: Sequence[Cue]) -> set[str]:
    """The labels that are speakers, and not words before a colon, judged by the whole file."""
    texts = [lines for cue in cues if (lines := lines_of(cue))]
    found = (_label(line) for lines in texts for line in lines)
    counts = Counter(
        each["name"] for each in found if each and not _NOT_NAMES.fullmatch(each["name"])
    )
    likely = {label for label in counts if is_name(label)}
    if counts.total() > 0.7 * len(texts):  # as from Zoom, where a name can be any user name
        return likely | {label for label in counts if counts[label] > 1 or " " not in label}
    opening = _label(texts[0][0]) if texts else None
    introduced = (
        opening and opening["name"] in likely and (" " in opening["name"] or len(likely) > 1)
    )
    if introduced or sum(counts[label] > 1 for label in likely) > 1:
        return likely
    return {label for label in likely if counts[label] > 1 and label.isupper()}
