"""The formats that `read` takes or refuses, and the suffixes and signs that tell them."""

import io
import re
import zipfile
from typing import NamedTuple

from ..errors import CatsError, NotTextError
from .source import Source


class Format(NamedTuple):
    suffixes: str
    reader: str = ""  # a module with `read(source)`, which gives a Draft or a list of cues


FORMATS = {
    "text": Format("txt"),
    "markdown": Format("md markdown mdx", "markup"),
    "rst": Format("rst", "markup"),
    "asciidoc": Format("adoc asciidoc", "markup"),
    "latex": Format("tex", "markup"),
    "csv": Format("csv tsv", "rows"),
    "html": Format("html htm xhtml", "html"),
    "pdf": Format("pdf", "pdf"),
    "docx": Format("docx docm dotx dotm", "office"),
    "doc": Format("doc", "office"),
    "odt": Format("odt ott", "office"),
    "rtf": Format("rtf", "office"),
    "pptx": Format("pptx pptm ppsx potx", "office"),
    "xlsx": Format("xlsx xlsm xltx", "office"),
    "epub": Format("epub", "epub"),
    "eml": Format("eml", "mail"),
    "srt": Format("srt", "speech"),
    "vtt": Format("vtt", "speech"),
    "whisper": Format("json", "speech"),
    "transcript": Format("sbv", "speech"),
}
BINARY = ("pdf", "docx", "doc", "odt", "rtf", "pptx", "xlsx", "epub")
SUFFIXES = {f".{end}": name for name, (ends, _) in FORMATS.items() for end in ends.split()}
# What is not read: its suffixes, and the way out.
_UNREAD = {
    "an archive": ("zip tar tgz 7z rar jar", "Unpack it."),
    "XML": ("xml svg rss atom xsd xsl fodt fods fodp fb2 dita", "Convert it to HTML or text."),
    "JSON that is no transcript": ("geojson", "For records that have a text, use JSON Lines."),
    "Org or wiki markup": ("org textile wiki mediawiki", "Convert it to Markdown with pandoc."),
    "a notebook": ("ipynb", "Export it as Markdown."),
    "an Outlook file": ("msg pst ost", "Save each message as .eml."),
    "a mailbox": ("mbox mbx", "Save each message as .eml."),
    "a web archive": ("mht mhtml webarchive warc", "Save the page as HTML."),
    "a workbook of another kind than .xlsx": ("xls xlsb ods numbers", "Save it as .xlsx."),
    "a presentation of another kind than .pptx": ("ppt pps odp", "Save it as .pptx."),
    "a page description": ("ps eps xps oxps djvu odg", "Convert it to PDF."),
    "another word processor's file": ("pages wpd wps", "Save it as .docx."),
    "a calendar or an address book": ("ics vcf", "Export it as CSV."),
    "an e-book of another kind than EPUB": ("mobi azw azw3", "Convert it to EPUB."),
}
_UNREAD_SUFFIXES = {f".{end}": kind for kind, (ends, _) in _UNREAD.items() for end in ends.split()}
_HEADER = r"(?:[\w-]+:.*\n(?:[ \t].*\n)*+)"  # of a mail
# The first that fits counts. Markup and mail are told even in a file that is named as text.
_SURE_SIGNS = {
    "html": r"(?is)(?:<\?xml[^>]*>\s*)?(?:<!--.{0,999}?-->\s*)?<(?:!doctype html|html)\b",
    "XML": r"<\?xml\s|<[\w:-]+\s+xmlns[:=]",
    "a notebook": r'\{\s*"(?:cells|nbformat)"\s*:',
    "a mailbox": rf"From \S+ .*\d\d:\d\d.*\n{_HEADER}",
    "a web archive": r"From: [<\"]Saved by |WARC/1",
    "eml": rf"(?i){_HEADER}+?(?:mime-version: 1|content-type: (?:text|multipart)/|message-id: <)",
    "a page description": r"%!PS",
    "a calendar or an address book": r"BEGIN:V(?:CALENDAR|CARD)",
}
_SIGNS = {
    "vtt": r"WEBVTT\b",
    "srt": r"\d+\s+\d+:\d\d:\d\d[,.]\d+ *-->",
    "whisper": r'(?s)\{.*"(?:segments|transcription|chunks)"\s*:\s*\[|\[\s*\{[^{}]*"start"',
    "markdown": r"#{1,6} \S",
    "latex": r"(?:%.*\s+)*+\\documentclass\b",
}
_SPEECH_KEY = r'(?i)"(?:text|segments|start\w*|begin\w*|offset\w*|timestamps?)"\s*:'
_BINARY_SIGNS = {
    "pdf": rb"%PDF-",
    "rtf": rb"(?:\xef\xbb\xbf)?\s*\{\\rtf",
    "doc": rb"\xd0\xcf\x11\xe0",  # as do other old Office files, and encrypted new ones
    "an archive": rb"(?s)7z\xbc\xaf|Rar!\x1a|\x1f\x8b|\xfd7zXZ|BZh\d1AY|.{257}ustar[\0 ][0 ]",
}
_PARTS = {
    "docx": r"word/document\w*\.xml",
    "pptx": r"ppt/presentation\.xml",
    "xlsx": r"xl/workbook\.xml",
    "a workbook of another kind than .xlsx": r"xl/workbook\.bin",
    "epub": r"META-INF/container\.xml",
    "odt": r"content\.xml",
}


def unread(name: str, kind: str) -> CatsError:
    return NotTextError(f"{name} is {kind}, which is not read. {_UNREAD[kind][1]}")


def check_suffix(name: str, suffix: str) -> None:
    """Refuses a file before it is loaded. Many a file named .xls is a web page or an .xlsx."""
    if suffix in _UNREAD_SUFFIXES and suffix != ".xls":
        raise unread(name, _UNREAD_SUFFIXES[suffix])


def recognise(source: Source) -> str:
    """A file's format, by its first bytes where they are sure, and else by its suffix."""
    named = SUFFIXES.get(source.suffix)
    found = recognise_binary(source.content)
    if found == "an archive" and named in BINARY:
        found = named  # whose reader says how it is damaged
    if not found and named in (None, "text", "doc", "rtf"):
        start = source.text[:100_000].lstrip()
        signs = _SURE_SIGNS if named else _SURE_SIGNS | _SIGNS
        found = next((kind for kind, sign in signs.items() if re.match(sign, start)), None)
        found = found or ("csv" if source.suffix == ".xls" else "text")
    if not found and named == "whisper" and re.search(r'"\s*:', source.text):
        found = None if re.search(_SPEECH_KEY, source.text) else "JSON that is no transcript"
    if found in _UNREAD:
        raise unread(source.name, found)
    return found or str(named)


def recognise_binary(data: bytes | str) -> str | None:
    if isinstance(data, str):
        return None
    if not data.startswith(b"PK\3\4"):
        return next((kind for kind, sign in _BINARY_SIGNS.items() if re.match(sign, data)), None)
    try:
        names = "\n".join(zipfile.ZipFile(io.BytesIO(data)).namelist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        names = ""
    found = (kind for kind, part in _PARTS.items() if re.search(f"(?m)^{part}$", names))
    return next(found, "an archive")
