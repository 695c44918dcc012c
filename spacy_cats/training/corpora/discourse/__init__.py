"""Readers for discourse corpora. Each turns a file into Docs."""

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from ....files.reading import format_suffix
from ..corpus_file import CorpusFile
from . import dis, disrpt, rs3, rsd, rst

READERS: dict[str, Callable[[CorpusFile, Language], Iterator[Doc]]] = {
    "disrpt": disrpt.read_disrpt,
    "rs3": rs3.read_rs3,
    "dis": dis.read_dis,
    "rsd": rsd.read_rsd,
    "edus": rst.read_edu_lines,
}
# The forms of one RST document. Those that annotators edit come first.
_FORMS = {".rs4": "rs3", ".rs3": "rs3", ".dis": "dis", ".rsd": "rsd", ".edus": "edus"}
_SUFFIXES = dict.fromkeys([".tok", ".conll", ".conllu"], "disrpt") | _FORMS


def recognise(file: CorpusFile) -> str | None:
    by_suffix = _SUFFIXES.get(format_suffix(file.path))
    return by_suffix or ("disrpt" if re.match(r"\s*# newdoc", file.text) else None)


def other_forms(paths: Iterable[Path], format: str | None) -> set[Path]:
    """Of files that differ only in the suffix of an RST format, all but the one to read."""
    ranked = sorted(_FORMS, key=lambda suffix: _FORMS[suffix] != format)
    forms = {path for path in paths if path.suffix.lower() in _FORMS}
    last_is_best = sorted(forms, key=lambda path: -ranked.index(path.suffix.lower()))
    return forms - set({path.with_suffix(""): path for path in last_is_best}.values())
