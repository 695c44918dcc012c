"""Changes a document's length and sentences, and leaves its topics as they are."""

import random
from dataclasses import replace
from itertools import pairwise

from spacy.vocab import Vocab

from spacy_cats.text.sentences import BLANK_LINE, MAX_WORDS, PIECE_WORDS, SPACE
from spacy_cats.training.rebuild import Sentence

from .typesetting import Part


def n_words(parts: list[Part]) -> int:
    return sum(len(sentence.orths) for part in parts for sentence in part.sentences)


def excerpt(parts: list[Part], rng: random.Random, max_words: int) -> list[Part]:
    """A run of at least two sections that stops once it has `max_words`."""
    sizes = [n_words([part]) for part in parts]
    first = end = rng.randrange(len(parts))
    size = 0
    while end - first < min(2, len(parts)) or (size < max_words and end - first < len(parts)):
        if end < len(parts):
            size, end = size + sizes[end], end + 1
        else:
            size, first = size + sizes[first - 1], first - 1
    return parts[first:end]


def condense(parts: list[Part], rng: random.Random, usual: int) -> list[Part]:
    """The same topics, told faster: each section keeps only about `usual` sentences."""
    return [
        replace(part, sentences=part.sentences[: 2 + int(usual * rng.lognormvariate(0, 0.5))])
        for part in parts
    ]


def without_cues(parts: list[Part], rng: random.Random) -> list[Part]:
    """Each section loses its opening, and often its close, so that only its subject tells it.

    Other speakers and writers announce a topic in other words than these corpora do.
    """
    trimmed = []
    for part in parts:
        most = min(4, len(part.sentences) // 4)
        end = len(part.sentences) - rng.randint(0, most // 2)
        first, *rest = part.sentences[rng.randint(min(1, most), most) : end]
        trimmed.append(replace(part, sentences=[first._replace(gap=BLANK_LINE), *rest]))
    return trimmed


def drop_unmarked_headings(part: Part, vocab: Vocab) -> None:
    """A corpus's text has lines that read as headings, and would teach that such are none."""

    def is_label(i: int) -> bool:
        if not 0 <= i < len(part.sentences):
            return False
        orths, _, gap = part.sentences[i]
        alone = gap and all(each.gap for each in part.sentences[i + 1 : i + 2])
        return bool(alone and len(orths) < 10 and vocab[orths[-1]].is_alpha)

    part.sentences = [
        sentence
        for i, sentence in enumerate(part.sentences)
        if not (is_label(i) and not is_label(i - 1) and not is_label(i + 1))
        or vocab[sentence.orths[0]].is_lower
    ] or part.sentences
    part.sentences[0] = part.sentences[0]._replace(gap=BLANK_LINE)


def main_only(parts: list[Part]) -> list[Part]:
    kept: list[Part] = []
    for part in parts:
        if kept and part.depth:
            kept[-1].sentences += part.sentences
        else:
            kept.append(replace(part, sentences=list(part.sentences)))
    return kept


def join_paragraphs(part: Part) -> None:
    """Makes each short paragraph one sentence, as corpora of dialogues do with a turn."""
    sentences: list[Sentence] = []
    for sentence in part.sentences:
        if sentences and not sentence.gap and len(sentences[-1].orths) < MAX_WORDS:
            orths, spaces, gap = sentences.pop()
            sentence = Sentence(orths + sentence.orths, [*spaces, True, *sentence.spaces], gap)
        sentences.append(sentence)
    part.sentences = sentences


def cut_blindly(parts: list[Part], size: int = PIECE_WORDS) -> list[Part]:
    """Even pieces for sentences, as the pipe makes of speech with no punctuation."""
    orths: list[int] = []
    firsts = {}
    for part in parts:
        firsts[round(len(orths) / size) * size] = part
        orths += [orth for sentence in part.sentences for orth in sentence.orths]
    bounds = [*(first for first in firsts if first < len(orths)), len(orths)]
    found = []
    for first, end in pairwise(bounds):
        pieces = (orths[i : i + size] for i in range(first, end, size))
        sentences = [Sentence(piece, [True] * (len(piece) - 1), SPACE) for piece in pieces]
        found.append(replace(firsts[first], sentences=sentences))
    return found
