"""Where a pipe's weights come from: they are shipped, saved or new."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from spacy.language import Language

# A pipe with no model block in its config is a pretrained one. It learns at this share of the
# config's rate, since stock configs have a rate for training from scratch, which would undo it.
FINE_TUNING_RATE = 0.05
# A light network on a shipped one's frozen states has less to undo, and would hardly move at that.
HEAD_TUNING_RATE = 0.2


@dataclass(frozen=True)
class Shipped:
    """A model in the package, which is read on first use and is `Saved` from then on."""

    name: str


@dataclass(frozen=True)
class Saved:
    """Weights that were read from files."""

    architecture: dict[str, Any] | None = None  # the files' own, unless the config's is used


@dataclass(frozen=True)
class New:
    """The model that the config describes, which has no weights until it is initialized."""

    initialized: bool = False


Origin = Shipped | Saved | New


def is_placeholder(get_examples: Callable) -> bool:
    """Whether spaCy made these examples up, as `nlp.initialize()` and `spacy assemble` do."""
    return getattr(get_examples, "__module__", None) == Language.__module__
