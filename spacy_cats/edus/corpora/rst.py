"""RST's own files: `.rs3` trees, and one EDU a line."""

from collections.abc import Iterable, Iterator

import numpy as np
from defusedxml import DefusedXmlException, ElementTree
from spacy.language import Language
from spacy.tokens import Doc

from ...core import groups
from ...core.errors import CatsError
from ...core.formats.corpus_file import CorpusFile
from ...core.words import Words


def _join_edus(file: CorpusFile, texts: Iterable[str], nlp: Language) -> Iterator[Doc]:
    edus = [" ".join(text.split()) for text in texts if text.strip()]
    if not edus:
        file.skipped["empty"] += 1
        return
    doc = nlp.tokenizer(" ".join(edus))
    offsets = np.cumsum([0, *(len(edu) + 1 for edu in edus[:-1])])
    words = Words(doc)
    starts = words.start_tokens(np.searchsorted(words.start_chars, offsets))
    doc.spans[groups.EDUS] = groups.partition(doc, starts, groups.EDU)
    doc.user_data["id"] = file.path.stem
    yield doc


def read_rs3(file: CorpusFile, nlp: Language) -> Iterator[Doc]:
    padding = file.text[: len(file.text) - len(file.text.lstrip())]
    try:
        tree = ElementTree.fromstring(file.text.lstrip())
    except ElementTree.ParseError as error:
        line = error.position[0] + padding.count("\n")
        raise file.error(line, f"not well-formed XML ({error}).") from None
    except DefusedXmlException:
        raise CatsError(
            f"{file.path} declares XML entities, which are not expanded. Write them out."
        ) from None
    return _join_edus(file, ("".join(s.itertext()) for s in tree.iter("segment")), nlp)


def read_edu_lines(file: CorpusFile, nlp: Language) -> Iterator[Doc]:
    return _join_edus(file, (line for _, line in file.lines()), nlp)


def edu_lines(edus: Iterable[str]) -> str:
    return "".join(" ".join(edu.split()) + "\n" for edu in edus)
