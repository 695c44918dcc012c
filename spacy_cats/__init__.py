"""Topic segments, discourse units and connectives for spaCy."""

from .core import extensions as _extensions

_extensions.register()
