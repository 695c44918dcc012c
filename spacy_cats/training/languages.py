"""Lets one config fine-tune the shipped models in any language, though the parser is English."""

from collections.abc import Callable

from spacy.language import Language
from spacy.util import logger

from ..pipeline.origin import Shipped
from ..trees.pipe import ONLY_ENGLISH, DiscourseParser


def make_english_parser_only() -> Callable[[Language], None]:
    return _leave_out_parsers


def _leave_out_parsers(nlp: Language) -> None:
    for name, pipe in nlp.pipeline if nlp.lang != "en" else ():
        if isinstance(pipe, DiscourseParser) and isinstance(pipe.origin, Shipped):
            logger.warning(f"{name} is left out. {ONLY_ENGLISH}")
            nlp.remove_pipe(name)
