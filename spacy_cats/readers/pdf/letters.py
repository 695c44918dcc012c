"""From the codes that fonts give for their letters to plain text."""

import re
import unicodedata

from ..symbols import symbol
from .glyphs import Glyph

_SHAPED = re.compile("[\u2f00-\u2fdf\ufb00-\ufdf9\ufe10-\ufe19\ufe30-\ufe48\ufe70-\ufefc]")
_ACCENTS = {
    "´": "\u0301",
    "¨": "\u0308",
    "ˆ": "\u0302",
    "ˇ": "\u030c",
    "˚": "\u030a",
    "˘": "\u0306",
}
_ACCENTED = re.compile(f"([{''.join(_ACCENTS)}])([A-Za-zı])")
_PICTURE_FONT = re.compile(r"(?i)cm(?:b?sy|ex)|ms[ab]m|sym|math|ding")
_TEX_LIGATURES = dict(zip("\x0b\x0c\x0d\x0e\x0f\x1b\x1c\x1d\x1e\x1f", "ﬀﬁﬂﬃﬄ" * 2, strict=True))


def deciphered(glyphs: list[Glyph]) -> list[Glyph]:
    """Marks as unknown the letters of fonts that state none, unless their codes look like ASCII.

    The others number their shapes from 1, and so have codes that are no letters.
    """
    codes: dict[str, set[str]] = {}
    for glyph in (glyph for glyph in glyphs if not glyph.stated):
        codes.setdefault(glyph.style.font, set()).add(glyph.text)
    unknown = {
        font
        for font, texts in codes.items()
        if _PICTURE_FONT.search(font) or (font and not all(" " <= a <= "ÿ" for a in texts))
    }
    worded = {font for font, texts in codes.items() if not font and texts >= set("aet")}

    def text(glyph: Glyph) -> str:
        font = glyph.style.font
        if font in unknown:
            return "\ufffd"
        return _TEX_LIGATURES.get(glyph.text, glyph.text) if font in worded else glyph.text

    return [a if a.stated else a._replace(text=text(a)) for a in glyphs] if codes else glyphs


def readable(text: str, font: str) -> str:
    if text.isascii() and text.isprintable():
        return text
    family = re.sub(r"^[A-Z]{6}\+", "", font)
    if family == "OpenSymbol":  # LibreOffice's stand-in for both, which keeps their codes
        family = "Wingdings" if re.fullmatch("[\uf0a7\uf0a8\uf0fb-\uf0fe]", text) else "Symbol"
    text = re.sub("[\uf020-\uf0ff]", lambda found: symbol(family, found[0]), text)
    text = _SHAPED.sub(lambda found: unicodedata.normalize("NFKC", found[0]).strip(), text)
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = re.sub("[\xad\u2010]", "-", "•" if text in ("", "\x7f") else text)
    return composed(re.sub("[\0-\x1f\x7f-\x9f\ufffe\uffff]", "\ufffd", text))


def composed(text: str) -> str:
    """TeX draws an accent apart, before its letter."""
    text = _ACCENTED.sub(lambda found: found[2].replace("ı", "i") + _ACCENTS[found[1]], text)
    return unicodedata.normalize("NFC", text)
