"""SRT and WebVTT. The usual parsers pass over what is out of form, and so lose speech.

Here every line is a timing, a cue's number, a comment or speech, or else an error names it.
"""

import html
import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from ...errors import CatsError
from ...files.reading import LINE_END
from .cues import Cue, lines_of, seconds

_TIME = r"(?:\d{1,4}:)?\d{1,4}:\d\d?[.,]\d{1,9}|\d{1,4}:\d\d?:\d\d?(?::\d{3})?|\d{1,6}\.\d{3}"
_ARROW = r"(?:[-–—]{1,3} ?>|→)"
TIMING = re.compile(rf"({_TIME})\s*{_ARROW}\s*({_TIME})(?!\S)")
_BROKEN_TIMING = re.compile(rf"\S{{0,9}}:\S{{0,9}}[.,]\S{{1,9}}\s*{_ARROW}|\S+\s*-->\s*(?:{_TIME})")
_SETTING = re.compile(r"(?<!\S)[A-Za-z][\w-]*:\S+")  # such as align:start
_COMMENT = re.compile(r"(?:WEBVTT|NOTE)(?!\S)|(?:STYLE|REGION)$|(?:Kind|Language): \S+$")
_VOICE = re.compile(r"<v(?:\.[^\s<>]+)?\s([^<>]*)>|</v>")
_TURN_MARK = re.compile(r"^ ?(?:[-–—](?![-\d])|>>+) ?", re.MULTILINE)
_BREAK = re.compile(r"<br ?/?>|\\N", re.IGNORECASE)
_MARKUP = re.compile(
    r"<r[tp]>[^<]*|</?(?:[bciusv]|em|strong|ruby|r[btp])(?:\.[^\s<>]*)?>|</?(?:font|span|lang)\b"
    r"[^<>]*>|<\d+:[\d:.]+>|\{\\[^{}]*\}|&(?:lrm|rlm);|[\u200e\u200f\u202a-\u202e]|\ufeff\d*",
    re.IGNORECASE,
)
_FLASH = 0.05  # seconds: a cue this short only scrolls the lines of the one before
_MAX_ROLLED_LINES = 9


def is_subtitles(text: str) -> bool:
    lines = text[:1000].strip().splitlines()
    first = [line.strip() for line in lines if line.strip()][:2]
    return text.lstrip().startswith("WEBVTT") or any(
        TIMING.fullmatch(line) and (i == 0 or first[0].isdigit()) for i, line in enumerate(first)
    )


def read_subtitles(text: str, name: str) -> list[Cue]:
    cues = []
    for start, end, markup in _timed_blocks(text, name):
        parts = ["", *_VOICE.split(_BREAK.sub("\n", markup))]
        for speaker, spoken in zip(parts[::2], parts[1::2], strict=True):
            said = _TURN_MARK.sub("", _plain(spoken))
            cues.append(Cue(said, start, end, _plain(speaker or "").strip() or None))
    return _unroll(list(_once(cue for cue in cues if cue.text.strip())))


def _once(cues: Iterable[Cue]) -> Iterator[Cue]:
    """A stream's pieces each hold the cues that are on screen where they meet."""
    seen, last = set(), 0.0
    for cue in cues:
        key = cue._replace(text=" ".join(cue.text.split()))
        if key not in seen or (cue.end or 0) <= last:
            seen.add(key)
            last = cue.start
            yield cue


def _plain(markup: str) -> str:
    return re.sub(r"&#?\w{1,31};", lambda entity: html.unescape(entity[0]), _MARKUP.sub("", markup))


def _timed_blocks(text: str, name: str) -> Iterator[tuple[float, float, str]]:
    raw = LINE_END.split(text)
    lines = [line.lstrip("\ufeff").strip() for line in raw]
    timings = {i: timing for i, line in enumerate(lines) if (timing := TIMING.match(line))}
    webvtt = text.lstrip().startswith("WEBVTT") or name.lower().endswith(".vtt")
    identifiers = _identifiers(lines, list(timings), webvtt)
    blocks: list[tuple[re.Match[str], list[str]]] = []
    in_comment = False
    for i, line in enumerate(lines):
        # Auto-captions start a cue's text with a line of one space.
        opens = i == 0 or not (lines[i - 1] or (raw[i - 1] and i - 2 in timings))
        if i in timings:
            blocks.append((timings[i], [_SETTING.sub("", line[timings[i].end() :])]))
            in_comment = False
        elif _BROKEN_TIMING.match(line):
            raise _unreadable(name, i + 1, line)
        elif not line or in_comment or (webvtt and opens and _COMMENT.match(line)):
            in_comment = bool(line)
        elif i in identifiers or (line.isdigit() and not blocks):
            continue
        elif not blocks or (lines[i - 1].isdigit() and re.match(r"\d+:\d\d:", line)):
            raise _unreadable(name, i + 1, line)
        else:
            blocks[-1][1].append(line)
    for timing, said in blocks:
        start, end = (seconds(re.sub(r":(?=\d{3}$)", ".", time)) for time in timing.groups())
        yield start, end, "\n".join(said)


def _identifiers(lines: list[str], timings: list[int], webvtt: bool) -> set[int]:
    """The lines that number or name a cue. The first cue shows how a file does that."""
    found = {i - 1 for i in timings if i > 1 and lines[i - 1] and not lines[i - 2]}
    if not (webvtt and timings and timings[0] - 1 in found):  # then it may as well be speech
        timed = set(timings)
        found = {
            i
            for i in found
            if re.fullmatch(r"[\w/-]+" if webvtt else r"\d+", lines[i])
            or (webvtt and i - 2 not in timed and lines[i][-1].isalnum())
        }
    for above in (1, 2):
        if timings and timings[0] >= above and lines[timings[0] - above].isdigit():
            return found | {i - above for i in timings if lines[i - above].isdigit()}
    return found


def _unreadable(name: str, number: int, line: str) -> CatsError:
    return CatsError(
        f"{name}, line {number}: not valid SRT or WebVTT. Expected times such as "
        f"00:01:02.500 --> 00:01:04.000, but found {line[:60]!r}. Mend it, or name its format."
    )


def _unroll(cues: list[Cue]) -> list[Cue]:
    """Drops the lines that rolling captions show again at the top of the next cue."""
    pairs = list(pairwise(cues))
    rolls = sum(_shown_again(*pair, rolls=True) > 0 for pair in pairs) >= 0.4 * len(pairs)
    return cues[:1] + [
        cue._replace(text="\n".join(lines_of(cue)[_shown_again(before, cue, rolls=rolls) :]))
        for before, cue in pairs
    ]


def _shown_again(before: Cue, cue: Cue, *, rolls: bool) -> int:
    """How many lines. Where that is in doubt, somebody said them twice."""
    shown, lines = lines_of(before), lines_of(cue)
    gap, duration = cue.start - (before.end or 0), (cue.end or 0) - cue.start
    if cue.speaker != before.speaker or gap > (5 if rolls else 0.25):
        return 0
    if 0 <= duration < _FLASH and lines == shown[-len(lines) :]:
        return len(lines)
    for n in range(min(len(lines) - 1, _MAX_ROLLED_LINES), 0, -1):
        if lines[:n] == shown[-n:]:
            return n if rolls or len(" ".join(lines[:n]).split()) > 2 else 0
    return 0
