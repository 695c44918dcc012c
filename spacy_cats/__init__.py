"""Topic segments, discourse units and connectives for spaCy."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .core import extensions as _extensions

if TYPE_CHECKING:
    from .documents.chaptering import chapters
    from .documents.chunking.chunks import chunk
    from .documents.outline.sections import outline
    from .documents.reading.read import read
    from .documents.viewer.page import render
    from .topics.segments import resegment

__all__ = ["chapters", "chunk", "outline", "read", "render", "resegment"]

# spaCy imports this package in every process, so the functions load on first use.
_MODULES = {
    "chapters": "documents.chaptering",
    "chunk": "documents.chunking.chunks",
    "outline": "documents.outline.sections",
    "read": "documents.reading.read",
    "render": "documents.viewer.page",
    "resegment": "topics.segments",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_MODULES[name]}", __name__), name)


def __dir__() -> list[str]:
    return [*globals(), *__all__]


_extensions.register()
