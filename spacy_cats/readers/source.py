"""What every reader is given."""

from dataclasses import dataclass
from functools import cached_property

from ..errors import CatsError
from ..files.reading import MEGABYTE, decode

MAX_BYTES = 20 * MEGABYTE  # of text
MAX_FILE_BYTES = 200 * MEGABYTE  # of a file that may hold pictures besides


@dataclass
class Source:
    content: bytes | str
    name: str  # for messages
    format: str = ""
    suffix: str = ""
    encoding: str | None = None

    @cached_property
    def text(self) -> str:
        return decode(self.content, self.name, self.encoding)

    @property
    def data(self) -> bytes:
        """The bytes of a format that is not text."""
        if isinstance(self.content, str):
            raise CatsError(
                f'{self.name} is a binary file. Open it with mode "rb", or pass its path.'
            )
        return self.content


def too_much_text(name: str, limit: str = f"{MAX_BYTES // MEGABYTE} MB") -> CatsError:
    return CatsError(
        f"{name} holds more than the limit of {limit}. That is the size of its unpacked text: "
        "pictures do not count. Split it into smaller files."
    )


def encrypted(name: str) -> CatsError:
    return CatsError(f"{name} is encrypted. Save a copy with no password.")
