"""What `segment` was asked to do, as it travels to the workers.

Each field but `tasks` is filled from the option of its name.
"""

from dataclasses import dataclass
from typing import Any

_CUTS = ("n_segments", "min_sentences", "max_sentences", "level", "min_duration", "max_duration")


@dataclass(frozen=True, kw_only=True)
class Settings:
    model: str
    lang: str | None
    tasks: tuple[str, ...]
    format: str
    input_format: str | None
    text_field: str | None
    encoding: str | None
    threshold: float | None
    n_segments: int | None
    min_sentences: int | None
    max_sentences: int | None
    level: int | None
    max_size: int | None
    tokenizer: str | None
    overlap: int
    min_size: int
    context: bool
    min_duration: float | None
    max_duration: float | None
    titler: str | None
    titler_url: str | None

    @property
    def cuts(self) -> dict[str, Any]:
        """The topic pipe's settings that were given, but for its threshold."""
        return {key: getattr(self, key) for key in _CUTS if getattr(self, key) is not None}

    @property
    def wants_chapters(self) -> bool:
        """Whether a transcript's segments are its chapters, and not its finer topics."""
        finer = self.max_size or self.threshold is not None or self.max_sentences
        counted = self.n_segments or self.min_duration or self.max_duration
        return self.level is None and bool(counted or not finer)
