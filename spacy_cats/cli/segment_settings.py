"""What `segment` was asked to do, as it travels to the workers."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Settings:
    model: str
    lang: str | None
    tasks: tuple[str, ...]
    format: str
    input_format: str | None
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
    titler: str | None
    titler_url: str | None
