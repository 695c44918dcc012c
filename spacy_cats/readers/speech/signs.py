"""Whether lines with times are speech, and not a log, a timetable or a list of verses."""

import re
from collections.abc import Sequence
from itertools import pairwise

from .cues import FASTEST, Cue, count_words, speech_rate
from .lines import Lines, is_time_of_day
from .speakers import turns

_SLOWEST = 0.4  # words a second
_USUAL = (1.2, 5)
_LEVEL = re.compile(
    r"\W{0,3}(?:\S+ ){0,2}\W?(?:TRACE|DEBUG|INFO|NOTICE|WARN(?:ING)?|ERROR|FATAL|CRITICAL)\b"
    r"|\W{0,3}(?i:debug|info|warn(?:ing)?|error)[\]:]"
)
_MACHINE_WORD = re.compile(r"(?<!\S)\S*?(?:\d|\w[=/\\_]\w)\S*")
# A question, or a word for "I", "you" or "we" in one of the larger languages.
_PERSONAL = re.compile(
    r"[?？؟我你私]|です|ます|니다|\bI\b(?!/)|(?i:\b(?:you|your|we|our|my|let['’]s|ich|wir|uns|je|nous"
    r"|vous|yo|nosotros|vamos|usted|eu|você|nós|io|noi|ik|jij|wij|jag|jeg|jsem|jsme|я|мы|вы)\b)"
)


def is_talk(lines: Lines) -> bool:
    if not lines.cues:
        return False
    before, *cues = lines.cues
    words = sum(count_words(cue.text) for cue in cues)
    duration = max(cue.end or cue.start for cue in cues) - min(cue.start for cue in cues)
    # Most of a text that only quotes a transcript lies before its first time or after its last.
    untimed = count_words(before.text) + max(count_words(cues[-1].text) - 500, 0)
    if not words or untimed > max(words / 3, 40):
        return False
    rate = speech_rate(cues)
    if lines.layout.only_speech and not lines.layout.time_of_day:
        return words <= FASTEST * duration + 20 or (rate or 0) <= FASTEST < len(cues)
    if rate is None or rate > FASTEST or len(cues) < 3:
        return False
    if sum(b.start < a.start for a, b in pairwise(cues)) > len(cues) / 8:
        return False
    return _sounds_spoken(lines, [part for parts in turns(cues) for part in parts], rate)


def _sounds_spoken(lines: Lines, cues: Sequence[Cue], rate: float) -> bool:
    texts = [cue.text for cue in cues if cue.text]
    if not texts or _is_log(cues, texts):
        return False
    personal = sum(bool(_PERSONAL.search(text)) for text in texts) >= 0.15 * len(texts)
    named = sum(cue.speaker is not None for cue in cues) > len(cues) / 2
    wordy = sum(map(count_words, texts)) >= 5 * len(texts)
    first = lines.cues[1].start
    if lines.first_time.count(":") == 1 and (first > 60 or is_time_of_day(lines.first_time)):
        # 9:30 may as well be the time of a talk, or a chapter and verse.
        if not first:
            return personal and named and rate >= _USUAL[0]
        return _USUAL[0] <= rate <= _USUAL[1] and (len(cues) >= 10 or (personal and named))
    if lines.layout.only_speech or (personal and named):
        return personal or (wordy and rate >= _SLOWEST)
    if is_time_of_day(lines.first_time) or first > 3600:
        return rate >= _SLOWEST and wordy and personal
    # A log's lines each start with a capital and have no full stop.
    running = sum(not text[0].isupper() or text[-1] in ".,!…" for text in texts) >= len(texts) / 3
    return rate >= _SLOWEST and (personal or (wordy and running))


def _is_log(cues: Sequence[Cue], texts: list[str]) -> bool:
    levels = sum(bool(_LEVEL.match(f"{c.speaker}: " if c.speaker else c.text)) for c in cues)
    whole = " ".join(texts)
    return levels > len(cues) / 4 or len(_MACHINE_WORD.findall(whole)) > 0.15 * count_words(whole)
