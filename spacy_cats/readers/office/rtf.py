"""Mends an RTF file, so that anydoc reads what a word processor shows."""

import re
from typing import NamedTuple

from ..package import MAX_ELEMENTS
from ..source import MAX_BYTES, Source, too_much_text
from ..symbols import is_symbolic, symbol
from . import marks
from .marks import Mended

_LETTER = rb"\\u-?\d+ ?|\\'[0-9a-fA-F]{2}|\\[\\{}~_-]"
_TOKEN = re.compile(
    rb"(?s)(?P<text>(?:[^\\{}]++|%b)++)|\\(?P<word>[a-zA-Z]+)(?P<number>-?\d{1,10})? ?|\\.|."
    % _LETTER
)
_FONT = re.compile(rb"\\f(\d+)(?:\\[a-z]+-?\d* ?|\{[^{}]*\}|\s)*+([\w ]+)")
_DROPPED = {b"pict", b"objdata", b"shprslt", b"nonesttables", b"themedata", b"fontfile"}
_TABLES = {b"fonttbl", b"stylesheet", b"listtable", b"fldinst", b"info"}
_PRINTED = re.compile(rb"tab|e[mn]dash|[lr](?:dbl)?quote|bullet")
_SCRIPTS = {
    b"super": marks.RAISED,
    b"up": marks.RAISED,
    b"sub": marks.LOWERED,
    b"dn": marks.LOWERED,
}
_MAX_TOKENS, _MAX_DEPTH = 4_000_000, 1000


class _State(NamedTuple):
    hidden: frozenset[bytes] = frozenset()
    script: str = ""
    font: str = ""
    place: bytes = b""  # the table, label or picture that this is part of


def mend(source: Source) -> Mended:
    data = source.data.removeprefix(b"\xef\xbb\xbf").lstrip()
    n_words = data.count(b"\\") - data.count(b"\\'") - data.count(b"\\u")
    if n_words + data.count(b"{") > _MAX_TOKENS or data.count(b"\\par") > MAX_ELEMENTS:
        raise too_much_text(
            source.name, f"{_MAX_TOKENS:,} control words or {MAX_ELEMENTS:,} paragraphs"
        )
    out, fonts, state, at, length = bytearray(), dict[int, str](), _State(), 0, 0
    groups: list[tuple[_State, int]] = []  # the state outside each, and where it starts in `out`
    while token := _TOKEN.match(data, at):
        at, word, number = token.end(), token["word"], int(token["number"] or 1)
        if word == b"bin":
            at += max(number, 0)
        elif token[0] == b"{":
            if len(groups) > _MAX_DEPTH:
                raise ValueError("it is nested too deeply")
            groups.append((state, len(out)))
            out += b"{"
        elif token[0] == b"}" and groups:
            out += b"}"
            place, (state, start) = state.place, groups.pop()
            if place != state.place:
                out[start:] = _closed(place, bytes(out[start:]), fonts, bool(state.hidden))
        elif state.place in _DROPPED:
            continue
        elif state.place not in _TABLES and (token["text"] or _PRINTED.fullmatch(word or b"")):
            length += len(token[0]) - 3 * token[0].count(b"\\")  # \'e9 is one letter
            if length > MAX_BYTES:
                raise too_much_text(source.name)
            out += _shown(token[0], state)
        else:
            state = _changed(state, word, number, fonts) if word else state
            out += token[0] + b"\\line " * (word == b"shptxt")
    if groups:
        raise ValueError("it is cut short")
    objects = re.findall(r"\\objclass ([\w.]+)", out.decode("latin-1"))
    marks.warn_unread(source.name, "embedded objects", objects, "Paste their content as text.")
    return Mended(bytes(out))


def _changed(state: _State, word: bytes, number: int, fonts: dict[int, str]) -> _State:
    if state.place in _TABLES:
        return state
    if word in _DROPPED or word in _TABLES or word == b"listtext":
        return state._replace(place=word)
    if word == b"footnote" and state.hidden:
        return state._replace(place=b"pict")
    if word in (b"v", b"deleted"):
        return state._replace(hidden=state.hidden | {word} if number else state.hidden - {word})
    if word in _SCRIPTS or word == b"nosupersub":
        slight = word in (b"up", b"dn") and 1 < number < 4  # in half points
        return state._replace(script="" if slight or not number else _SCRIPTS.get(word, ""))
    if word == b"f":
        return state._replace(font=fonts.get(number, ""))
    return _State(place=state.place) if word == b"plain" else state


def _shown(text: bytes, state: _State) -> bytes:
    if not text.strip(b"\r\n"):
        return text
    if state.hidden:
        return rb"{\strike x}"  # so that a paragraph of it loses its number too
    if state.font and not _PRINTED.fullmatch(text.strip(b"\\ ")):
        text = _escaped(symbol(state.font, _letters(text)))
    return _escaped(state.script) + text + _escaped(marks.END) if state.script else text


def _closed(place: bytes, group: bytes, fonts: dict[int, str], hidden: bool) -> bytes:
    """What stands for a group that is no plain text."""
    if place == b"fonttbl":
        names = ((int(key), name.decode()) for key, name in _FONT.findall(group))
        fonts.update((key, name) for key, name in names if is_symbolic(name))
    elif place == b"stylesheet":  # LibreOffice tells its headings only by name
        group = re.sub(rb"(?i)heading ([1-9]);|(?<= )Title;", _with_level, group)
    elif place == b"listtext":  # the label as it was shown. anydoc would count for itself
        label = _escaped(f"{marks.LABEL}?") + group.replace(rb"\listtext", b"", 1)
        return group + label + _escaped(marks.END)
    elif place == b"fldinst" and not hidden:
        return group + _field(re.sub(rb"[\r\n]", b"", group[:10_000]))
    return b"" if place in _DROPPED else group


def _with_level(name: re.Match[bytes]) -> bytes:
    return rb"\outlinelevel%d %b" % (int(name[1] or 1) - 1, name[0])


def _field(code: bytes) -> bytes:
    """What the fields show that store no result."""
    if sign := re.search(rb'SYMBOL (\d{1,3}) .{0,20}?\\\\f "([\w ]+)"', code):
        return _escaped(symbol(sign[2].decode(), chr(int(sign[1]))))
    if ruby := re.search(rb"EQ .{0,500}?\\\\up.{0,999}?\)[,;](.{0,999})\)", code):
        return b"{%b}" % re.sub(rb"[{}]", b"", ruby[1])
    results = (re.search(rb"\\%b(?!25)(\d\d?)" % word, code) for word in (b"ffres", b"ffdefres"))
    chosen = next((int(found[1]) for found in results if found), 0)
    if b"FORMCHECKBOX" in code:
        return _escaped(marks.TICKS[chosen == 1])
    return b"{%b}" % b"".join(re.findall(rb"\\ffl ([^{}]*)", code)[chosen : chosen + 1])


def _letters(text: bytes) -> str:
    found = re.findall(rb"\\u(-?\d+) ?(?:\\'..|\?)?|\\'(..)|\\?([^\r\n])", text)
    return "".join(
        chr(int(code) % 0x10000 if code else int(byte, 16) if byte else plain[0])
        for code, byte, plain in found
    )


def _escaped(text: str) -> bytes:
    codes = (ord(char) - 0x10000 * (char > "\u7fff") for char in text if char <= "\uffff")
    return rb"{\uc0%b}" % b"".join(rb"\u%d " % code for code in codes)
