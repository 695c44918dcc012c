"""The settings, in YAML or TOML, that open a Markdown page."""

import re
import tomllib
from typing import NamedTuple

import yaml

from ..files.reading import LINE_END, without_surrogates

_FENCED = re.compile(
    r"\s*(?P<fence>---|\+\+\+)[ \t]*(?P<body>[\r\n].*?)??"
    r"[\r\n](?:(?P=fence)|\.\.\.)[ \t]*(?![^\r\n])",
    re.DOTALL,
)
_YAML_KEY = re.compile(r"[\w\"'$@][\w\"' .:/-]{0,60}:(?:\s|$)|\{[{%]")
_TITLE = re.compile(r"^title ?[:=].*(?:\n[ \t].*)*", re.IGNORECASE | re.MULTILINE)


class FrontMatter(NamedTuple):
    end_char: int = 0
    title: str | None = None


def front_matter(text: str) -> FrontMatter:
    if not (match := _FENCED.match(text)):
        return FrontMatter()
    lines = LINE_END.split((match["body"] or "").replace("\r\n", "\n"))[1:]
    if match["fence"] == "---" and not _is_yaml(lines):
        return FrontMatter()
    return FrontMatter(match.end(), _title("\n".join(lines), toml=match["fence"] == "+++"))


def _is_yaml(lines: list[str]) -> bool:
    """Two rules with a heading or prose between them look much the same."""
    if lines and not lines[0].strip() and "".join(lines).lstrip().startswith("#"):
        return False
    settings = [line for line in lines if line.strip() and not line.startswith("#")]
    if not settings:
        return not any(lines)
    prose = any(line[0].isalpha() and not _YAML_KEY.match(line) for line in settings)
    return bool(_YAML_KEY.match(settings[0].lstrip())) and not (prose and "" in lines)


def _title(settings: str, *, toml: bool) -> str | None:
    """Only the title's lines are parsed, as templates leave the others invalid."""
    if not (found := _TITLE.search(settings)):
        return None
    try:
        parsed = tomllib.loads(found[0]) if toml else yaml.load(found[0], yaml.BaseLoader)
        title = next(iter(parsed.values()))
    except (ValueError, yaml.YAMLError, AttributeError, RecursionError):
        title = re.split("[:=]", found[0], maxsplit=1)[1]
    return " ".join(without_surrogates(title).split()) or None if isinstance(title, str) else None
