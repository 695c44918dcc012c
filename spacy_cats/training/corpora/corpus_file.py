"""What every corpus reader is given."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from ...errors import CatsError
from ...files.reading import LINE_END, MEGABYTE, parse_json, read_text

MAX_CORPUS_BYTES = 1000 * MEGABYTE


@dataclass
class CorpusFile:
    path: Path
    encoding: str | None = None
    skipped: Counter[str] = field(default_factory=Counter)  # documents, by reason
    broken: list[str] = field(default_factory=list)  # trees that were left out, and why

    @cached_property
    def text(self) -> str:
        return read_text(self.path, max_bytes=MAX_CORPUS_BYTES, encoding=self.encoding)

    def lines(self) -> Iterator[tuple[int, str]]:
        return enumerate(LINE_END.split(self.text), start=1)

    def error(self, line: int, problem: str) -> CatsError:
        return CatsError(f"{self.path}, line {line}: {problem}")

    def json(self, text: str | None = None, line: int = 1) -> Any:
        """Parses the file, or a part of it that starts at `line`."""
        return parse_json(self.text if text is None else text, str(self.path), line)

    @contextmanager
    def expecting(self, shape: str, where: str = "line 1") -> Iterator[None]:
        """Turns a record of the wrong shape into an error that gives the right one."""
        try:
            yield
        except (LookupError, TypeError, AttributeError, ValueError, OverflowError) as error:
            raise CatsError(
                f"{self.path}, {where}: expected {shape} ({type(error).__name__}: {error})."
            ) from None
