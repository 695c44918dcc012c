"""How every reader writes raised and lowered text, so that it joins no number before it."""

import re

_ORDINAL = re.compile(r"st|nd|rd|th|er|re|ère|e|ème|[ºª°®™©*†‡§]+|TM|SM")


def raised(text: str) -> str:
    """As in 10^6 and x^(n + 1). The ending of 1st, and signs such as ®, need no mark."""
    return text if _ORDINAL.fullmatch(text.strip()) else _marked("^", text)


def lowered(text: str, before: str) -> str:
    """As in 10_2, and in H2O. `before` is the text that it follows."""
    return text if before[-1:].isalpha() and text.isdigit() else _marked("_", text)


def note_mark(label: str) -> str:
    """The place that a footnote belongs to, as in $500[1]."""
    return f"[{label.strip('[] ')}]"


def _marked(sign: str, text: str) -> str:
    core = text.strip()
    if not core or re.fullmatch(r"\[.*\]", core):
        return text
    marked = core if re.fullmatch(r"[-−–+]?[\w.,]+[-−–+]?|\(.*\)", core) else f"({core})"
    return text.replace(core, sign + marked, 1)
