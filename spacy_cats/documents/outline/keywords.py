"""The words that tell one part of a text from the others."""

import math
from collections import Counter
from collections.abc import Sequence

from spacy.tokens import Span

# Speech is full of words that no stop list has.
_FILLERS = frozenset(
    [
        "actually",
        "basically",
        "cause",
        "course",
        "disfmarker",
        "going",
        "gonna",
        "good",
        "got",
        "gotta",
        "guess",
        "hmm",
        "huh",
        "kay",
        "kind",
        "know",
        "let",
        "like",
        "little",
        "look",
        "lot",
        "maybe",
        "mean",
        "need",
        "okay",
        "probably",
        "right",
        "said",
        "sort",
        "stuff",
        "sure",
        "thing",
        "things",
        "think",
        "uhm",
        "umm",
        "vocalsound",
        "wanna",
        "want",
        "way",
        "yeah",
        "yep",
        "yes",
    ]
)


def terms(span: Span) -> list[str]:
    """Content words in lower case. Where tokens are single characters, pairs of them."""
    found, before = [], ""
    for token in span:
        word = token.lower_ if token.is_alpha and not token.is_stop else ""
        single = len(word) == 1 and word >= "\u2e80"
        if single and before:
            found.append(before + word)
        elif len(word) >= (2 if word >= "\u2e80" else 3) and word not in _FILLERS:
            found.append(word[:30])
        before = word if single and not token.whitespace_ else ""
    return found


def keywords(parts: Sequence[Sequence[str]], count: int = 4) -> list[list[str]]:
    """For each part's terms, those frequent in it and rare elsewhere. page.js does the same."""
    counts = [Counter(part) for part in parts]
    overall = Counter(term for part in parts for term in part)
    chosen = []
    for here in counts:
        weights = {term: math.log1p(n) * n / (overall[term] + 1) for term, n in here.items()}
        stems: dict[str, str] = {}
        for term in sorted(weights, key=weights.__getitem__, reverse=True):
            stems.setdefault(term[:5].removesuffix("s"), term)
        chosen.append(list(stems.values())[:count])
    return chosen
