"""Mail, as a mail program shows it."""

import email
import re
import warnings
from collections.abc import Iterator
from email import policy
from importlib import import_module
from typing import Any

from ..errors import CatsError
from ..files.reading import decode, without_surrogates
from .draft import Draft, Writer
from .source import MAX_BYTES, Source, too_much_text

_BODIES = ("text/plain", "text/html")
_SHOWN = ("From", "To", "Cc", "Date")
_MAX_PARTS, _MAX_HEADER = 20_000, 4000


class _Policy(policy.EmailPolicy):
    def header_fetch_parse(self, name: str, value: str) -> Any:
        """Python takes quadratic time over a long header."""
        return super().header_fetch_parse(name, value[:_MAX_HEADER])


def read(source: Source) -> Draft:
    data = source.content if isinstance(source.content, bytes) else source.text.encode()
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        data = source.text.encode()
    if data.count(b"\n--") > _MAX_PARTS:
        raise too_much_text(source.name, f"{_MAX_PARTS:,} parts")
    writer = Writer()
    try:
        mail = email.message_from_bytes(
            data.removeprefix(b"\xef\xbb\xbf").lstrip(), policy=_Policy()
        )
        _write(mail, writer, source, level=1)
    except RecursionError:
        raise CatsError(f"{source.name} is nested too deeply. Save its parts apart.") from None
    return writer.draft(_header(mail, "Subject", source))


def _write(mail: Any, writer: Writer, source: Source, level: int) -> None:
    writer.heading(min(level, 6), _header(mail, "Subject", source))
    shown = ((key, _header(mail, key, source)) for key in _SHOWN)
    writer.paragraph("\n".join(f"{key}: {value}" for key, value in shown if value))
    bodies: list[Any] = []
    forwarded, attached = [], []
    for part in _parts(mail):
        kind = part.get_content_type()
        if kind in ("application/pgp-encrypted", "application/pkcs7-mime"):
            raise CatsError(f"{source.name} is encrypted or sealed. Save it as plain mail.")
        if kind.startswith("multipart/"):
            raise CatsError(f"{source.name} is damaged: its parts are missing. Fetch it again.")
        if kind == "message/rfc822" and part.is_multipart():
            forwarded += part.get_payload()
        elif kind in _BODIES and not part.is_attachment() and not (bodies and part.get_filename()):
            bodies.append(part)
        elif part.get_filename() or part.get_content_maintype() != "image":
            attached.append((" ".join((part.get_filename() or kind).split()), kind))
    for part in bodies:
        writer.insert(_body(part, source))
    if attached:
        writer.paragraph(without_surrogates(f"Attachments: {', '.join(n for n, _ in attached)}"))
    if names := [name for name, kind in attached if not re.search("^image/|signature$", kind)]:
        warnings.warn(
            f"{source.name} has attachments, which are not read: {', '.join(map(repr, names))}. "
            "Save them as files of their own.",
            stacklevel=2,
        )
    for message in forwarded:
        _write(message, writer, source, level + 1)


def _header(mail: Any, key: str, source: Source) -> str:
    """As it was written. Python's parsers of addresses and dates would reword it."""
    raw = next((value for name, value in mail.raw_items() if name.lower() == key.lower()), "")
    text = decode(
        raw[: 10 * _MAX_HEADER].encode("ascii", "surrogateescape"), source.name, source.encoding
    )
    return without_surrogates(" ".join(policy.default.header_fetch_parse("Subject", text).split()))


def _parts(part: Any) -> Iterator[Any]:
    """Of the versions of one text, the last is the one that is shown."""
    if part.get_content_maintype() != "multipart" or not part.is_multipart():
        yield part
        return
    inner = [list(_parts(each)) for each in part.get_payload()]
    if part.get_content_subtype() == "alternative":
        texts = [each for each in inner if any(map(_has_text, each))]
        inner = texts[-1:] or inner
    for each in inner:
        yield from each


def _has_text(part: Any) -> bool:
    return part.get_content_type() in _BODIES and bool(part.get_payload(decode=True).strip())


def _body(part: Any, source: Source) -> Draft:
    data, charset = part.get_payload(decode=True), part.get_content_charset("us-ascii")
    if len(data) > MAX_BYTES:
        raise too_much_text(source.name)
    # Mail programs declare these two for any Western text.
    charset = {"us-ascii": None, "iso-8859-1": "cp1252", "gb2312": "gb18030"}.get(charset, charset)
    text = decode(data, source.name, source.encoding or charset)
    if part.get_content_subtype() == "html":
        return import_module(".html", __package__).read_page(text, source.name, whole=True)
    text = re.sub(r"\r\n?", "\n", text)
    if str(part.get_param("format")).lower() == "flowed":
        gap = "" if str(part.get_param("delsp")).lower() == "yes" else " "
        text = re.sub(r"(?<!\n--) \n(?![\n>]) ?", gap, text)
    return Draft(text.strip("\n"))
