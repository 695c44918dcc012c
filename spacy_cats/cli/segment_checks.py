"""Refuses options of `segment` that clash or would have no effect, before any model loads."""

from .. import groups
from ..chunks.chunks import check_limits
from ..errors import CatsError
from ..topics.cuts import CutSettings
from .segment_formats import CHUNKS, FORMATS, TITLES, TREE, server_titler
from .segment_settings import Settings


def check_settings(s: Settings) -> None:
    if s.max_size:
        check_limits(s.max_size, s.overlap, s.min_size)
    elif s.overlap or s.min_size or s.tokenizer or s.context:
        raise CatsError(
            "--overlap, --min-size, --tokenizer and --context are for chunks. Add --max-size."
        )
    CutSettings(**s.cuts)
    if bool(s.titler) != bool(s.titler_url):
        raise CatsError(
            "Give both the titler's model and its server's address, as in "
            "--titler llama3.2 --titler-url http://localhost:11434/v1."
        )
    for option, given, shown in (
        ("--max-size", s.max_size, CHUNKS),
        ("--relations", groups.RELATIONS in s.tasks, TREE),
        ("--titler", s.titler, TITLES),
    ):
        if given and shown not in FORMATS[s.format].shows:
            others = ", ".join(name for name, format in FORMATS.items() if shown in format.shows)
            raise CatsError(
                f"The format {s.format} shows no {shown}. With {option}, set --format to one of: "
                f"{others}."
            )
    server_titler(s.titler, s.titler_url)
