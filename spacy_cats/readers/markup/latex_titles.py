"""What the argument of a LaTeX title or heading says."""

import re
import unicodedata

MAX_ARGUMENT = 1000
_ACCENTS = dict(
    zip(
        "`'^~=u.\"rHvck",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
_SIGNS = {
    **dict(
        zip("ss o O l L ae AE oe OE aa AA i S dots ldots".split(), "ßøØłŁæÆœŒåÅi§……", strict=True)
    ),
    **{"---": "—", "--": "–", "``": "“", "''": "”", "~": " ", "\\": " ", ",": " ", "-": ""},
}
# These and their first argument are not printed where they stand.
_ASIDE = re.compile(
    r"\\(?:footnote|thanks|label|index|[hv]space\*?|href|(?:text)?color|texorpdfstring"
    r"|includegraphics(?:\[[^\]]*\])?)\s*(?=\{)"
)
_STYLE = re.compile(
    r"(?i:huge|large)|small|(?:normal|footnote)size|em|bf|it|sc|sf|tt|rm|\w+(?:series|shape|family)"
    r"|protect|xspace|centering|newline|linebreak|q?quad|normalfont|noindent"
)
_PIECE = re.compile(
    r"(?P<maths>\$[^$]*\$)"
    r"|\\(?P<accent>[`'^~=.\"]|[urHvck](?![a-zA-Z]))\s*\{?\\?(?P<letter>\w)\}?"
    r"|\\(?P<name>[a-zA-Z]+)(?P<space>\s*)(?P<argument>\{(?!\}))?"
    r"|\\(?P<sign>.)(?:(?<=\\)\[[^\]]*\])?|---?|``|''|~|(?P<unseen>[{}]|%.*)"
)


def argument(text: str, brace: int) -> slice | None:
    """Where the text is that stands between this brace and its partner."""
    depth = 0
    for found in re.finditer(r"\\.|[{}]", text[brace : brace + MAX_ARGUMENT]):
        if not (depth := depth + {"{": 1, "}": -1}.get(found[0], 0)):
            return slice(brace + 1, brace + found.start())
    return None


def plain(source: str, macros: dict[str, str]) -> str:
    """`macros` are the document's own commands. Formulas and unknown commands stay as typed."""
    for _ in range(2):
        source = re.sub(r"\\[a-zA-Z]+", lambda name: macros.get(name[0], name[0]), source)
        source = source[:MAX_ARGUMENT]
    while (aside := _ASIDE.search(source)) and (at := argument(source, aside.end())):
        source = source[: aside.start()] + source[at.stop + 1 :]
    return " ".join(unicodedata.normalize("NFC", _PIECE.sub(_printed, source)).split())


def _printed(piece: re.Match[str]) -> str:
    if piece["accent"]:
        return piece["letter"] + _ACCENTS[piece["accent"]]
    if (name := piece["name"]) in _SIGNS:
        return _SIGNS[name]
    if name in ("textsuperscript", "textsubscript"):
        return "^" if name == "textsuperscript" else "_"
    if name in ("ref", "eqref", "cite"):
        return " "
    if name:
        if _STYLE.fullmatch(name) or piece["argument"]:
            return " " * (name in ("newline", "linebreak", "quad", "qquad"))
        return f"\\{name}".removeprefix("\\" * name.endswith("TeX")) + piece["space"]
    printed = piece["sign"] or piece[0]
    return "" if piece["unseen"] else _SIGNS.get(printed, printed)
