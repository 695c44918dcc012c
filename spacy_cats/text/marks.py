"""What opens an item, a turn or a record. Each function takes one line, without its indent."""

import re

BULLETS = "-*+•‣◦▪▫■□●○⁃∙·✓➢►–—"
_ORDINAL = r"\d{1,3}(?:\.\d{1,3})*|[a-zA-Z]|[ivx]{2,5}|[IVX]{2,5}"
_ITEM = re.compile(
    rf"(?:[{re.escape(BULLETS)}]|(?:{_ORDINAL})[.)]|\((?:{_ORDINAL})\)|\[(?:{_ORDINAL})\])[ \t]+"
    r"|[•‣◦▪▫■●➢►・](?=\S)|\d{1,3}[、．）](?=\D)|（\d{1,3}）"
)
_TIME = r"[\[(]?\d[\d:.,]{2,12}[\])]?"
_LABEL = re.compile(
    rf"(?:{_TIME} +)?(?:- ?|>> ?|\*\*|@)?\[?(?P<name>[^\W\d_][^\n:：\[\]()*!?\"“]{{0,49}}?"
    rf"(?: ?\([^\W\d][^\n()]{{0,30}}\))?)\]?(?:\*\*)?(?: ?{_TIME}(?<=[\])]))?"
    r"(?::\**(?:[ \t]+|$)|：)"
)
_NICK = re.compile(rf"(?:{_TIME} +)?<(?P<name>\w+)> ")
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


def item_marker(line: str) -> str:
    """The bullet or number that opens a list item, with the space after it, or ""."""
    return found[0] if (found := _ITEM.match(line)) else ""


def label(line: str) -> re.Match[str] | None:
    """A few words before a colon, as in "Ann: " or "[0:05] **Ann:** ". Its group is "name".

    Only the whole text tells whether they name a speaker: see `is_name`, and whether they recur.
    """
    found = _LABEL.match(line) or _NICK.match(line)
    short = found and len(found["name"].partition("(")[0].split()) <= _MAX_NAME_WORDS
    return found if short else None


def is_name(text: str) -> bool:
    """Whether a label is spelled as a person's name is."""
    words = text.partition("(")[0].split()
    spelled = all(not word[0].islower() or word in _PARTICLES for word in words)
    return 0 < len(words) <= _MAX_NAME_WORDS and spelled


def opens_record(line: str) -> bool:
    """As a date, a time, a table's bar or a JSON object does."""
    return _RECORD.match(line) is not None
