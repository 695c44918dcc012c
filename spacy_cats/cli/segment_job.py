"""One document for `segment` to do, and the names that it goes by."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any


@dataclass
class Job:
    name: str  # for messages: a file's path, with the line for a record
    # A file, its bytes, a record's text, or a download from the viewer.
    content: Path | bytes | str | dict[str, Any] | None = None
    fields: dict[str, Any] = field(default_factory=dict)
    error: str | None = None
    size: int = 0

    @property
    def is_record(self) -> bool:
        return isinstance(self.content, str | dict)

    @property
    def id(self) -> str:
        """A record's own, if it has one."""
        found = self.fields.get("id")
        return str(found) if type(found) in (str, int) else ""

    @property
    def title(self) -> str:
        """What its result stands under."""
        return f"{self.name}, id {self.id}" if self.id else self.name

    @property
    def label(self) -> str:
        """What its page is called, if the text states no title."""
        found = self.fields.get("title")
        return found if found and isinstance(found, str) else self.id or Path(self.name).name

    @property
    def stem(self) -> str:
        """What a file for its result is called."""
        if not self.is_record:
            return Path(self.name).stem
        file, _, line = self.name.rpartition(", line ")
        return self.id or f"{Path(file).stem}-{line}"
