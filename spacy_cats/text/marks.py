"""What opens an item, a turn, a record or a numbered heading. Lines come without their indent."""

import re
from typing import NamedTuple

BULLETS = "-*+•‣◦▪▫■□●○⁃∙·✓➢►–—"
_ORDINAL = r"\d{1,3}(?:\.\d{1,3})*|[a-zA-Z]|[ivx]{2,5}|[IVX]{2,5}"
_ITEM = re.compile(
    rf"(?:[{re.escape(BULLETS)}]|(?:{_ORDINAL})[.)]|\((?:{_ORDINAL})\)|\[(?:{_ORDINAL})\])[ \t]+"
    r"|[•‣◦▪▫■●➢►・](?=\S)|\d{1,3}[、．）](?=\D)|（\d{1,3}）"
)
# As in "2.1 " or "A.1 ". Its groups are all before the last number, and that number.
SECTION_NUMBER = re.compile(r"((?:[A-Z]\.(?=\d))?(?:\d{1,3}\.)*)(\d{1,3})[.)]?\s+(?=\S)")
TABLE_RULE = re.compile(r"[-=+|:\s]+")
_TIME = r"[\[(]?\d[\d:.,]{2,12}[\])]?"
_LABEL = re.compile(
    rf"(?:{_TIME} +)?(?:- ?|>> ?|\*\*|@)?\[?(?P<name>[^\W\d_][^\n:：\[\]()*!?\"“]{{0,49}}?"
    rf"(?: ?\([^\W\d][^\n()]{{0,30}}\))?)\]?(?:\*\*)?(?: ?{_TIME}(?<=[\])]))?"
    r"(?::\**(?:[ \t]+|$)|：)"
)
_NICK = re.compile(rf"(?:{_TIME} +)?<(?P<name>\w+)> ")
_LINE_WITH_COLON = re.compile(r"^[^\S\n]*+([^\r\n]{1,90}[:：>][^\r\n]{0,3})", re.MULTILINE)
_RECORD = re.compile(r"[|{]|[\[(]?\d+[:/-]\d")
_PARTICLES = {"al", "bin", "da", "de", "del", "der", "di", "la", "le", "van", "von"}
_MAX_NAME_WORDS = 5

# The models learnt where lines end with just these, so they stay as they are. Each group is a kind.
MODELS_MARKS = re.compile(
    r"([-*+•‣◦▪–|] )"
    r"|((?:\d{1,3}(?:\.\d{1,3})*[.)]|\(?\w{1,4}\)|\[\d{1,3}\]) )"
    r"|([\[(]?\d{1,4}[:/-]\d\d)"
    r"|(@?\w[\w.'-]*(?: [\w.'-]+){0,2}: |<\w+> )"
)


class Label(NamedTuple):
    name: str
    end_char: int


def item_marker(line: str) -> str:
    """The bullet or number that opens a list item, with the space after it, or ""."""
    return found[0] if (found := _ITEM.match(line)) else ""


def section_depth(line: str) -> int:
    """1 for a line that opens as "2 " does, 2 for "2.1 ", and so on. 0 for one with no number."""
    return found[1].count(".") + 1 if (found := SECTION_NUMBER.match(line)) else 0


def label(line: str) -> re.Match[str] | None:
    """A few words before a colon, as in "Ann: " or "[0:05] **Ann:** ". Its group is "name".

    Only the whole text tells whether they name a speaker: see `is_name`, and whether they recur.
    """
    found = _LABEL.match(line) or _NICK.match(line)
    short = found and len(found["name"].partition("(")[0].split()) <= _MAX_NAME_WORDS
    return found if short else None


def labels(text: str) -> dict[int, Label]:
    """Those of a whole text, by their first characters."""
    return {
        line.start(1): Label(found["name"], line.start(1) + found.end())
        for line in _LINE_WITH_COLON.finditer(text)
        if (found := label(line[1]))
    }


def is_name(text: str) -> bool:
    """Whether a label is spelled as a person's name is."""
    words = text.partition("(")[0].split()
    spelled = all(not word[0].islower() or word in _PARTICLES for word in words)
    return 0 < len(words) <= _MAX_NAME_WORDS and spelled


def opens_unit(line: str) -> bool:
    """As an item or a turn does, or a record: a date, a time, a table's bar or a JSON object."""
    return bool(item_marker(line) or label(line) or _RECORD.match(line))
