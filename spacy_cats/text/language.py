"""Tells which language a text is in."""

from functools import cache

import regex
from py3langid.langid import MODEL_FILE, LanguageIdentifier

_N_PLACES, _PLACE_SIZE = 10, 300  # of the sample, in characters
_MIN_BYTES, _MIN_CHANCE = 24, 0.35  # close languages, such as Bosnian and Croatian, share a chance
_MIN_SHARE = 0.25  # of the sample's letters
# Prose is four words in a row, or letters that are not Latin. Code, markup and tables have little.
_WORD = r"""[\p{Pi}\p{Pf}„"(¿¡]?\p{L}[\p{L}\p{M}'’-]*+\p{P}{0,2}"""
_PROSE = regex.compile(
    rf"(?V1)(?<!\S)(?:{_WORD}(?: |\r?\n|$)){{4,10}}|(?:[[\p{{L}}\p{{M}}]--\p{{Latin}}]{{2,}} ?)+"
)
_CAPITALISED = regex.compile(r"(?<!\S)(?=\p{Latin})\p{Lu}\p{Ll}")  # too many, and the run is names
_LETTER, _IDEOGRAPH = regex.compile(r"\p{L}"), regex.compile(r"[\p{Han}\p{Hangul}]")
# Lists of names pass for Nigerian Pidgin, and Mandarin for Wu. "zxx" is no language at all.
_TAKEN_AS = {"pcm": "en", "zxx": "en", "wuu": "zh", "yue": "zh", "ary": "ar", "arz": "ar"}


@cache
def _identifier() -> LanguageIdentifier:
    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


def _likeliest(prose: str) -> tuple[str, float]:
    lang, chance = _identifier().classify(prose)
    return _TAKEN_AS.get(lang, lang), chance


def _amount(text: str) -> int:
    """In letters, of which an ideograph is worth three."""
    return len(_LETTER.findall(text)) + 2 * len(_IDEOGRAPH.findall(text))


def detect_language(text: str) -> str:
    """The ISO 639 code for most of the text's prose, or "en" if there is too little to judge."""
    step = max(_PLACE_SIZE, len(text) // _N_PLACES)
    sample = "\t".join(text[at : at + _PLACE_SIZE] for at in range(0, len(text), step))
    runs = _PROSE.findall(regex.sub(r"[^\S\r\n\t]+", " ", sample))
    runs = [run for run in runs if 2 * len(_CAPITALISED.findall(run)) < len(run.split())]
    if len(" ".join(runs).encode()) < _MIN_BYTES or _likeliest(" ".join(runs))[0] == "en":
        return "en"
    # One quotation in another script outweighs a page of English, so each run gets a vote.
    foreign = " ".join(run for run in runs if _likeliest(run)[0] != "en")
    if _amount(foreign) <= max(_amount("".join(runs)) / 2, _MIN_SHARE * _amount(sample)):
        return "en"
    lang, chance = _likeliest(foreign)
    return lang if chance >= _MIN_CHANCE else "en"
