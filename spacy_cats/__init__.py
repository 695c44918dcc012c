"""Topic segments, discourse units and connectives for spaCy."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from . import extensions as _extensions

if TYPE_CHECKING:
    from .chunks.chunks import chunk
    from .outlines.chapters import chapters
    from .outlines.sections import outline
    from .readers.read import read
    from .topics.segments import resegment
    from .viewer.page import render

__all__ = ["chapters", "chunk", "outline", "read", "render", "resegment"]

# spaCy imports this package in every process, so the functions load on first use.
_MODULES = {
    "chapters": "outlines.chapters",
    "chunk": "chunks.chunks",
    "outline": "outlines.sections",
    "read": "readers.read",
    "render": "viewer.page",
    "resegment": "topics.segments",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_MODULES[name]}", __name__), name)


def __dir__() -> list[str]:
    return [*globals(), *__all__]


_extensions.register()
