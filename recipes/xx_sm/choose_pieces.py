"""Chooses xx_sm's wordpieces, and passes each alone through the multilingual encoder."""

import json
import re
import unicodedata
from collections import defaultdict
from itertools import islice

import numpy as np
import torch
import wordfreq
from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers
from torch import Tensor

from spacy_cats.ml.encoders.hub import load_encoder, load_tokenizer
from spacy_cats.ml.encoders.run_pieces import UNSPACED, WORD_START

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"  # whose pieces `en` has
UNKNOWN = "<unk>"
N_WORDS = 25_000  # of each language
ADDED_SCORE = -13.0  # of an English word that the encoder has no piece for
# How much each source of frequencies counts when pieces are chosen: wordfreq's languages, with
# English first, and then whole scripts, for which the tokenizer's own probabilities stand in.
SHARES = {
    "en": 10,
    **dict.fromkeys("de es fr it pt ru".split(), 2),
    **dict.fromkeys("ar bg ca cs da el fa fi he hi hu id ja nb nl pl ro sv tr uk vi zh".split(), 1),
    **dict.fromkeys("lt lv mk ms sh sk sl ur".split(), 0.5),
    **dict.fromkeys("LATIN CJK HANGUL THAI".split(), 1),
    **dict.fromkeys("CYRILLIC ARABIC DEVANAGARI GREEK HEBREW".split(), 0.3),
    **dict.fromkeys("ARMENIAN GEORGIAN GUJARATI MYANMAR SIGNS".split(), 0.15),
    **dict.fromkeys("BENGALI ETHIOPIC GURMUKHI KANNADA KHMER LAO".split(), 0.03),
    **dict.fromkeys("MALAYALAM ORIYA SINHALA TAMIL TELUGU".split(), 0.03),
}
# Case, the vowel marks of Hebrew and Arabic, and invisible characters make no other piece.
NORMALIZER = normalizers.Sequence(
    [
        normalizers.NFKC(),
        normalizers.Lowercase(),
        normalizers.Replace(Regex("[\u0307\u0591-\u05bd\u05c1\u05c2\u0640\u064b-\u0652]"), ""),
        normalizers.Replace(Regex("[\u00ad\u200b-\u200f\ufeff]"), ""),
        *(normalizers.Replace(a, b) for a, b in zip("ςß‘’“”", ["σ", "ss", *"''\"\""], strict=True)),
    ]
)


def make_tokenizer(scores: dict[str, float]) -> Tokenizer:
    tokenizer = Tokenizer(models.Unigram(list(scores.items()), list(scores).index(UNKNOWN)))
    tokenizer.normalizer, tokenizer.pre_tokenizer = NORMALIZER, pre_tokenizers.Metaspace()
    return tokenizer


def candidates(source: Tokenizer) -> tuple[dict[str, float], dict[str, list[int]]]:
    """Each piece's score, and what the encoder reads for it: its likeliest spelling."""
    chances: dict[str, float] = defaultdict(float)
    spellings = {UNKNOWN: [source.token_to_id(UNKNOWN)]}
    for i, (spelling, score) in enumerate(json.loads(source.to_str())["model"]["vocab"]):
        piece = NORMALIZER.normalize_str(spelling)
        piece = piece.lstrip(WORD_START) if UNSPACED.search(piece) else piece
        if piece and score < 0:  # the special pieces have 0
            chances[piece] += np.exp(score)
            spellings.setdefault(piece, [i])
    scores = {UNKNOWN: -30.0} | {p: round(float(np.log(c)), 1) for p, c in chances.items()}
    for word in sorted(load_tokenizer(ENGLISH).get_vocab()):
        if re.fullmatch("[a-z]{5,}", word) and WORD_START + word not in scores:
            scores[WORD_START + word] = ADDED_SCORE
            spellings[WORD_START + word] = source.encode(word, add_special_tokens=False).ids
    return scores, spellings


def script_of(piece: str) -> str:
    letter = next(filter(str.isalpha, piece), None)
    script = unicodedata.name(letter, "?").split()[0] if letter else "SIGNS"
    return "CJK" if script.startswith(("HIRAGANA", "KATAKANA")) else script


def frequencies(scores: dict[str, float]) -> np.ndarray:
    """(sources, pieces): each piece's share of the text of each source in SHARES."""
    tokenizer, rows = make_tokenizer(scores), []
    scripts, chances = np.array(list(map(script_of, scores))), np.exp(list(scores.values()))
    for source in SHARES:
        if source.isupper():
            row = chances * (scripts == source)
        else:
            words = dict(islice(wordfreq.get_frequency_dict(source, "small").items(), N_WORDS))
            split = [encoding.ids for encoding in tokenizer.encode_batch_fast(list(words))]
            weights = np.repeat(list(words.values()), list(map(len, split)))
            row = np.bincount(np.concatenate(split).astype(int), weights, len(scores))
        row[list(scores).index(WORD_START)] = 0
        rows.append(row / row.sum())
    return np.array(rows, dtype=np.float32)


def prune(scores: dict[str, float], n_pieces: int) -> dict[str, float]:
    """Every letter stays, so that no text of a known script is unknown."""
    merits = np.array(list(SHARES.values())) @ frequencies(scores)
    merits += [len(p) == 1 and unicodedata.category(p)[0] in "LMNP" for p in scores]
    merits += [piece in (UNKNOWN, WORD_START) for piece in scores]
    pieces = list(scores)
    return {p: scores[p] for p in sorted(pieces[i] for i in np.argsort(-merits)[:n_pieces])}


def choose_pieces(n_pieces: int, *, bf16: bool) -> tuple[Tokenizer, Tensor, Tensor]:
    """A tokenizer, and its pieces' vectors and frequencies."""
    encoder = load_encoder(ENCODER, bf16=bf16)
    scores, spellings = candidates(encoder.tokenizer)
    scores = prune(scores, n_pieces)
    vectors = torch.zeros(len(scores), encoder.width)
    for i, states in encoder.run([spellings[piece] for piece in scores], [-1]):
        vectors[i] = states.mean(0)
    return make_tokenizer(scores), vectors, torch.from_numpy(frequencies(scores))
