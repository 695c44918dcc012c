"""What captions say of sounds. Other words in brackets, such as an editor's, are speech."""

import re

_SOUND_WORD = (
    r"applau\w+|cheer(?:s|ing)|chuckl\w+|cough(?:s|ing)?|crosstalk|inaudible|indistinct|"
    r"laugh(?:s|ter|ing)?|music(?: play(?:s|ing))?|sighs?|silence"
)
_KNOWN = re.compile(
    rf"(?i)(?!(?:the|an?|my|your|his|her|its|our|their|this|that) )(?:[\w'’,-]+ ){{0,3}}"
    rf"(?:{_SOUND_WORD}|unintelligible|noises?|static|pause|blank_audio|foreign|bleeps?|clapping|"
    r"clears throat|snorts|gasps|groans|giggles|sniffs|screams|shuts|slams|rings|ringing|beeps|"
    r"barks|barking|musi(?:k|que|ca)|música|muziek|музыка|aplausos|risas|risos|rires|gelächter|"
    r"аплодисменты|смех|音楽|音乐|拍手|掌声|笑|음악|박수|웃음)(?: \w+ly)?(?: \[?[\d:.]+)?"
)
_BRACKETS = re.compile(
    r"(?<![A-Za-z0-9\])])\[ ?((?:[^\W\d]{2}|[♪♫笑])[^\[\]]{0,60}?) ?\](?!\()|[♪♫]+|"
    rf"[(*] ?(?:[a-z]+ ){{0,2}}(?:{_SOUND_WORD}) ?[)*]",
    re.IGNORECASE,
)
_REMARK = re.compile(r"[:：\d]|[.!?。]$|^(?i:i|we|you|he|she|they|it|the)\b|^\S+(?: \S+){5}")
_CLOSED = re.compile(r"(?:^|[.!?…。！？\])♪♫][\"”’']?) ?$")
_OPENS = re.compile(r" ?(?:$|[\[(♪♫]|[\"“¿¡]?[^\W_a-zß-ÿа-я])")


def without_sounds(text: str) -> str:
    return " ".join(
        _BRACKETS.sub(lambda found: " " if _is_sound(found) else found[0], text).split()
    )


def names_a_sound(words: str) -> bool:
    return _KNOWN.fullmatch(words) is not None


def _is_sound(found: re.Match[str]) -> bool:
    """A known one, or a few words in square brackets that are no part of a sentence."""
    inside, text = found[1], found.string
    if inside is None or inside[0] in "♪♫" or names_a_sound(inside):
        return True
    before = text[max(found.start() - 4, 0) : found.start()]
    apart = _CLOSED.search(before) and _OPENS.match(text, found.end())
    return bool(apart) and not _REMARK.search(inside)
