"""The parts that an office file is laid out from."""

from typing import NamedTuple

from ..draft import Draft, Table


class Paragraph(NamedTuple):
    text: str
    label: str = ""  # an item's number or bullet
    depth: int = 0  # in its list
    level: int = 0  # of a heading, from 1
    bold: bool = False
    is_title: bool = False

    @property
    def line(self) -> str:
        return " ".join([self.label, *self.text.split()]).strip()


class Code(NamedTuple):
    text: str


class Page(NamedTuple):
    number: int


Part = Paragraph | Table | Code | Page | Draft
