"""The zip archives of XML parts that office files and e-books are."""

import io
import posixpath
import re
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeAlias
from urllib.parse import unquote

from lxml import etree

from ..errors import CatsError
from ..files.reading import MEGABYTE
from .source import MAX_BYTES, Source, encrypted, too_much_text

Element: TypeAlias = etree._Element

_MAX_UNPACKED = 120 * MEGABYTE
MAX_ELEMENTS = 1_500_000  # each takes up to a kilobyte of memory. Four attributes count as one
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")
_PICTURE = re.compile(r"(?i)(?<!thumbnail)\.(?:png|jpe?g|gif|tiff?|bmp|emf|wmf|webp)$")
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, struct.error, etree.LxmlError, EOFError, OSError),
    *(LookupError, ValueError, AttributeError, TypeError, NotImplementedError, RecursionError),
)


class Package:
    """Unpacks only the parts that are asked for, and counts them against the limits."""

    def __init__(self, source: Source, share: float = 1) -> None:
        self.name = source.name
        self._archive = zipfile.ZipFile(io.BytesIO(source.data))
        self.parts = {info.filename: info for info in self._archive.infolist()}
        self._by_lower = {name.lower(): info for name, info in self.parts.items()}
        self._written: dict[str, bytes] = {}
        self._bytes_left, self._markup_left = _MAX_UNPACKED * share, MAX_ELEMENTS * share

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._by_lower

    def unpack(self, name: str) -> bytes:
        if name not in self:
            raise ValueError(f"its part {name!r} is missing")
        info = self._by_lower[name.lower()]
        if info.flag_bits & 1:
            raise encrypted(self.name)
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError("it is packed in an unusual way")
        self._bytes_left -= info.file_size
        if self._bytes_left < 0:
            raise too_much_text(self.name, f"{_MAX_UNPACKED // MEGABYTE} MB with its markup")
        with self._archive.open(info) as part:
            return part.read(info.file_size)

    def xml(self, name: str, ignored: re.Pattern[bytes] | None = None) -> Element:
        """`ignored` is markup that would only take up memory."""
        data = _STRICT.sub(rb"http://schemas.openxmlformats.org/\1/2006/", self.unpack(name))
        data = ignored.sub(b"", data) if ignored else data
        self.count(data.count(b"<") - data.count(b"</") + data.count(b"=") / 4)
        parser = etree.XMLParser(
            resolve_entities=False, huge_tree=True, remove_comments=True, remove_pis=True
        )
        root = etree.fromstring(data, parser)
        if len(data) > MAX_BYTES and root.xpath("string-length()") > MAX_BYTES:
            raise too_much_text(self.name)
        return root

    def count(self, n_elements: float) -> None:
        self._markup_left -= n_elements
        if self._markup_left < 0:
            raise too_much_text(self.name, f"{MAX_ELEMENTS:,} paragraphs, runs and cells")

    def links(self, name: str, kind: str = "") -> dict[str, str]:
        """The parts of this kind that a part refers to, by the reference's id."""
        if _links_of(name) not in self:
            return {}
        return {
            link.get("Id"): resolve(name, link.get("Target", ""))
            for link in self.xml(_links_of(name))
            if link.get("Type", "").endswith(f"/{kind}") and link.get("TargetMode") != "External"
        }

    def linked(self, name: str, kind: str, usual: str) -> str:
        return next(iter(self.links(name, kind).values()), usual)

    def write(self, name: str, root: Element) -> None:
        self._written[name] = etree.tostring(root, encoding="utf-8")
        if _links_of(name) in self:
            self.keep(_links_of(name))

    def keep(self, name: str) -> None:
        if name in self and name not in self._written:
            self._written[name] = self.unpack(name)

    def written(self) -> bytes:
        """An archive of the parts that were written or kept."""
        self.keep("_rels/.rels")
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w") as archive:
            while self._written:
                archive.writestr(*self._written.popitem())
        return data.getvalue()

    def title(self) -> str | None:
        names = [name for name in ("docProps/core.xml", "meta.xml") if name in self]
        return self.xml(names[0]).findtext(".//{*}title") if names else None

    def check_text(self, length: int) -> None:
        if not length and any(map(_PICTURE.search, self.parts)):
            raise CatsError(f"{self.name} holds only pictures. Run OCR on them first.")


def resolve(part: str, target: str) -> str:
    """The name of the part that another refers to."""
    path = posixpath.join("/", posixpath.dirname(part), unquote(target.partition("#")[0]))
    return posixpath.normpath(path).lstrip("/")


@contextmanager
def explaining_damage(source: Source, *errors: type[Exception]) -> Iterator[None]:
    try:
        yield
    except CatsError:
        raise
    except (*_DAMAGE, *errors) as error:
        raise CatsError(
            f"{source.name} is damaged, or is no .{source.format} file ({error}). "
            "Fetch it again, or open it and save it anew."
        ) from None


def _links_of(name: str) -> str:
    folder, file = posixpath.split(name)
    return posixpath.join(folder, "_rels", f"{file}.rels")
