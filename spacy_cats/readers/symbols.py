"""Fonts that draw other signs in the places of letters, as Symbol draws μ for m."""

_SYMBOL = {
    **dict(enumerate("!∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_", 0x21)),
    **dict(enumerate("‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼", 0x60)),
    **dict(enumerate("ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉", 0xA1)),
    **dict(enumerate("∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪•⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭", 0xD0)),
}


def _signs(letters: str, signs: str) -> dict[int, str]:
    return dict(zip(map(ord, letters), signs, strict=True))


# Of the picture fonts, the signs that say something. Their other signs are ornaments.
_FONTS = {
    "symbol": _SYMBOL,
    "symbolmt": _SYMBOL,
    "wingdings": _signs("üûýxþopqr¨JKLàèðßçïáéâêl¡¤n«(*", "✓✗☒☒☑☐☐☐☐☐☺😐☹→→→←←←↑↑↓↓●○◉■★☎✉"),
    "wingdings2": _signs("OPQRST£*\x98\x99", "✗✓☒☑☒☒☐☐●○"),
    "wingdings3": _signs("pq", "▲▼"),
    "webdings": _signs("arc", "✓✗☐"),
}


def is_symbolic(font: str) -> bool:
    return _key(font) in _FONTS


def symbol(font: str, text: str) -> str:
    """The signs that a text shows in this font. Files also store them from U+F020 up."""
    if (signs := _FONTS.get(_key(font))) is None:
        return text
    codes = (ord(char) & 0xFF if "\uf020" <= char <= "\uf0ff" else ord(char) for char in text)
    return "".join(
        chr(code) if code > 0xFF or chr(code).isspace() else signs.get(code, "•") for code in codes
    )


def _key(font: str) -> str:
    return font.lower().replace(" ", "").removesuffix("-regular")
