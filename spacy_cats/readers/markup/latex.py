"""The title, headings, code and tables of LaTeX."""

import re
from collections.abc import Iterator

from ... import groups
from ...text.markdown import Block
from ..draft import Draft
from .latex_titles import argument, plain

_LEVELS = "part chapter section subsection subsubsection paragraph subparagraph".split()
# Commands in these are not commands: escaped signs, comments, quoted code and what is switched off.
_INERT = re.compile(
    r"\\[\\%]|%.*|\\verb\*?([^\w\s]).{0,200}?\1|(?P<block>(?s:"
    r"\\begin\{([Vv]erbatim\*?|lstlisting|minted|comment)\}.*?(?:\\end\{\3\}|\Z)"
    r"|^\\iffalse\b.*?(?:\\fi\b|\\else\b|\Z)))",
    re.MULTILINE,
)
_HEADING = re.compile(rf"\\(title|{'|'.join(_LEVELS)})\*?\s*+(?:\[[^\]]{{0,300}}\]\s*)?(?=\{{)")
_EDGE = re.compile(
    r"\\(begin|end)\{((tabular[xy]?|longtable)|equation|align|gather|multline|eqnarray|tikzpicture)"
    r"\*?\}"
)
_MACRO = re.compile(r"\\(?:(?:re)?newcommand\*?\{?|def)(\\[a-zA-Z]+)\}?(?=\{)")
_LABEL = re.compile(r"\s*\\label\{[^{}]*\}")


def read(text: str) -> Draft:
    """The preamble counts as code. The highest kind of heading in use is level 1."""
    live = _INERT.sub(lambda found: " " * len(found[0]), text).partition(r"\end{document}")[0]
    defined = ((found[1], argument(live, found.end())) for found in _MACRO.finditer(live))
    macros = {name: text[at] for name, at in defined if at}
    found = [Block(groups.CODE, *each.span()) for each in _INERT.finditer(text) if each["block"]]
    if body := re.search(r"\\begin\s*\{document\}", live):
        found.append(Block(groups.CODE, 0, body.end()))
    commands = list(_headings(text, live))
    titles = [plain(each.content, macros) for each in commands if each.label == "title"]
    found += [each for each in commands if each.label != "title" and "#1" not in each.content]
    draft = Draft(text, title=next(filter(None, titles), None))
    for block in sorted([*found, *_environments(live)], key=lambda each: (each[1], -each[2])):
        if not draft.blocks or block.start_char >= draft.blocks[-1].end_char:
            draft.blocks.append(block)
    levels = [name for name in _LEVELS if any(block.label == name for block in draft.blocks)]
    for i, block in enumerate(draft.blocks):
        if block.label in levels:
            draft.headings.append(plain(block.content, macros))
            draft.blocks[i] = block._replace(
                label=groups.HEADINGS[min(levels.index(block.label), 5)]
            )
    return draft


def _headings(text: str, live: str) -> Iterator[Block]:
    """Labelled with their commands. `live` is the text with what is inert blanked out."""
    for found in _HEADING.finditer(live):
        if (at := argument(live, found.end())) and text[at].strip():
            label = _LABEL.match(live, at.stop + 1)
            yield Block(found[1], found.start(), label.end() if label else at.stop + 1, text[at])


def _environments(live: str) -> Iterator[Block]:
    starts: dict[str, list[int]] = {}
    for edge in _EDGE.finditer(live):
        if edge[1] == "begin":
            starts.setdefault(edge[2], []).append(edge.start())
        elif starts.get(edge[2]):
            yield Block(groups.TABLE if edge[3] else groups.CODE, starts[edge[2]].pop(), edge.end())
