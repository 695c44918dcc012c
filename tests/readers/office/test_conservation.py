"""Every visible word and number comes out once, in order and unjoined, and no hidden one does."""

import io
import random
import re
from email.message import EmailMessage
from itertools import count
from typing import NamedTuple

import pytest

from spacy_cats.errors import CatsError
from spacy_cats.readers.read import parse, text_of

UNSEEN = ("hidden", "struck", "deleted")
LOOKS = ("plain", "plain", "bold", "link", "raised", *UNSEEN)
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


class Markup(NamedTuple):
    looks: dict  # for each look, the markup around a run
    gaps: list  # between words
    blocks: dict  # and so for paragraphs, cells, rows and tables


def word_run(settings=""):
    return f"<w:r><w:rPr>{settings}</w:rPr><w:t>%s</w:t></w:r>"


def slide_run(settings=""):
    return f"<a:r><a:rPr {settings}/><a:t>%s</a:t></a:r>"


def shape(content, settings="<p:cNvPr/>"):
    return f"<p:sp><p:nvSpPr>{settings}</p:nvSpPr><p:txBody><a:p>{content}</a:p></p:txBody></p:sp>"


SHEET_CELL = '<c t="inlineStr"><is>%s</is></c>'
HTML = Markup(
    {
        **{"plain": "%s", "bold": "<b>%s</b>", "link": '<a href="/a">%s</a>'},
        **{"raised": "<sup>%s</sup>", "hidden": "<span hidden>%s</span>"},
    },
    [" ", "<br/>", "&#160;"],
    {
        **{"text": "<p>%s</p>", "heading": "<h2>%s</h2>", "item": "<ul><li>%s</li></ul>"},
        **{"cell": "<td>%s</td>", "row": "<tr>%s</tr>", "table": "<table>%s</table>"},
    },
)
MARKUP = {
    "docx": Markup(
        {
            "plain": word_run(),
            "bold": f"<w:sdt><w:sdtContent>{word_run('<w:b/>')}</w:sdtContent></w:sdt>",
            "link": f"<w:ins><w:fldSimple>{word_run()}</w:fldSimple></w:ins>",
            "raised": word_run('<w:vertAlign w:val="superscript"/>'),
            "hidden": word_run("<w:vanish/>"),
            "struck": word_run("<w:dstrike/>"),
            "deleted": f"<w:moveFrom>{word_run()}</w:moveFrom>",
        },
        [word_run() % " ", "<w:r><w:tab/></w:r>", '<w:r><w:br w:type="page"/></w:r>'],
        {
            "text": "<w:p>%s</w:p>",
            "heading": '<w:p><w:pPr><w:outlineLvl w:val="1"/></w:pPr>%s</w:p>',
            "box": "<w:p><w:r><w:pict><w:txbxContent><w:p>%s</w:p></w:txbxContent></w:pict></w:r>"
            "</w:p>",
            "cell": "<w:tc><w:p>%s</w:p></w:tc>",
            "row": "<w:sdt><w:sdtContent><w:tr>%s</w:tr></w:sdtContent></w:sdt>",
            "table": "<w:tbl>%s</w:tbl>",
        },
    ),
    "odt": Markup(
        {
            "plain": "%s",
            "link": "<text:a>%s</text:a>",
            "deleted": "<office:annotation><text:p>%s</text:p></office:annotation>",
            **{
                look: f'<text:span text:style-name="{look}">%s</text:span>'
                for look in ("raised", "hidden", "struck")
            },
        },
        [" ", "<text:tab/>", "<text:line-break/>", "<text:s/>"],
        {
            "text": "<text:p>%s</text:p>",
            "heading": "<text:h>%s</text:h>",
            "item": "<text:list><text:list-item><text:p>%s</text:p></text:list-item></text:list>",
            "box": "<drawing:ellipse><text:p>%s</text:p></drawing:ellipse>",
            "cell": "<table:table-cell><text:p>%s</text:p></table:table-cell>",
            "row": "<table:table-row>%s</table:table-row>",
            "table": "<table:table>%s</table:table>",
        },
    ),
    "rtf": Markup(
        {
            **{"plain": "%s", "bold": r"{\b %s}", "raised": r"\super %s\nosupersub "},
            **{"hidden": r"\v %s\v0 ", "struck": r"{\strike %s}", "deleted": r"{\deleted %s}"},
            "link": r"{\field{\*\fldinst REF x}{\fldrslt %s}}",
        },
        [" ", r"\tab ", r"\line ", r"\~"],
        {
            **{"text": r"\pard %s\par ", "heading": r"\pard\outlinelevel0 %s\par "},
            "item": r"{\listtext \'b7\tab}\pard %s\par ",
            **{"cell": r"\pard\intbl %s\cell ", "row": r"\trowd\cellx9\cellx99 %s\row "},
            "table": "%s",
        },
    ),
    "doc": Markup(  # each run as <settings>text
        {
            **{"plain": "<>%s", "bold": "<350801>%s", "raised": "<482a01>%s"},
            **{"hidden": "<3c0801>%s", "struck": "<532a01>%s", "deleted": "<000801>%s"},
            "link": "<>\x13REF x\x14%s\x15",
        },
        ["<> ", "<>\t", "<>\v"],
        {"text": "%s<>\r"},
    ),
    "pptx": Markup(
        {
            **{"plain": slide_run(), "bold": slide_run('b="1"')},
            **{"raised": slide_run('baseline="30000"'), "struck": slide_run('strike="sngStrike"')},
        },
        [slide_run() % " ", "<a:br/>"],
        {
            "text": shape("%s"),
            "item": shape("<a:pPr><a:buChar/></a:pPr>%s"),
            "box": f"<p:grpSp>{shape('%s')}</p:grpSp>",
            "unseen": shape("%s", '<p:cNvPr hidden="1"/>'),
            "cell": "<a:tc><a:txBody><a:p>%s</a:p></a:txBody></a:tc>",
            "row": "<a:tr>%s</a:tr>",
            "table": "<p:graphicFrame><a:tbl>%s</a:tbl></p:graphicFrame>",
        },
    ),
    "xlsx": Markup(
        {
            "plain": "<r><t>%s</t></r>",
            "raised": '<r><rPr><vertAlign val="superscript"/></rPr><t>%s</t></r>',
            "struck": "<r><rPr><strike/></rPr><t>%s</t></r>",
        },
        ["<r><t> </t></r>", "<r><t>\n</t></r>", "<r><t>_x000D_</t></r>"],
        {
            "text": f"<row>{SHEET_CELL}</row><row/>",
            "item": f'<row hidden="1" outlineLevel="1"><c/>{SHEET_CELL}</row>',
            "unseen": f'<row hidden="1">{SHEET_CELL}</row>',
            **{"cell": SHEET_CELL, "row": "<row>%s</row>", "table": "%s"},
        },
    ),
    "epub": HTML,
    "eml": HTML,
}
OPEN_STYLES = "".join(
    f'<style:style style:name="{name}" style:family="text"><style:text-properties {setting}/>'
    "</style:style>"
    for name, setting in {
        "raised": 'style:text-position="super 58%"',
        "hidden": 'text:display="none"',
        "struck": 'style:text-line-through-style="solid"',
    }.items()
)


class Document:
    def __init__(self, markup, seed):
        self.markup, self.random, self.numbers = markup, random.Random(seed), count(100)
        self.shown = []

    def line(self):
        looks, runs = self.markup.looks, []
        for _ in range(self.random.randint(1, 4)):
            word = self.random.choice(["", "w", "ü"]) + str(next(self.numbers))
            look = self.random.choice([each for each in LOOKS if each in looks])
            if look in (*UNSEEN, "raised"):
                runs.append(looks["plain"] % word + looks[look] % 77)
            else:  # a word may be stored in pieces
                runs.append(looks["plain"] % word[:2] + looks[look] % word[2:])
            self.shown.append(word + "^77" * (look == "raised"))
        return self.random.choice(self.markup.gaps).join(runs)

    def block(self):
        blocks, before = self.markup.blocks, len(self.shown)
        kind = self.random.choice([each for each in blocks if each not in ("cell", "row")])
        if kind == "table":
            rows = (blocks["cell"] * 2 % (self.line(), self.line()) for _ in range(3))
            return blocks["table"] % "".join(blocks["row"] % row for row in rows)
        line = self.line()
        if kind == "unseen":
            del self.shown[before:]
        return blocks[kind] % line


def saved(format, parts, build):
    body = "".join(parts)
    if format == "eml":
        mail = EmailMessage()
        mail.set_content("77")
        mail.add_alternative(body, subtype="html", cte="base64")
        return bytes(mail)
    if format == "doc":
        runs = [(text, bytes.fromhex(code)) for code, text in re.findall("<(.*?)>([^<]*)", body)]
        return build.doc(runs, narrow=len(body) % 2)
    return {
        "docx": lambda: build.docx(body),
        "odt": lambda: build.odt(body, OPEN_STYLES),
        "rtf": lambda: rf"{{\rtf1\ansi {body}}}".replace("ü", r"\'fc").encode(),
        "pptx": lambda: build.pptx([*parts, shape(slide_run() % 77)], hidden=[len(parts) + 1]),
        "xlsx": lambda: build.xlsx({"Sheet1": f"<sheetData>{body}</sheetData>"}),
        "epub": lambda: build.epub(parts),
    }[format]()


@pytest.mark.parametrize("format", MARKUP)
def test_a_document_says_the_same_after_it_is_read(build, text, format):
    for seed in range(40):
        document = Document(MARKUP[format], seed)
        parts = [document.block() + document.block() for _ in range(3)]
        found = re.sub(r"## Slide \d\n", "", text(saved(format, parts, build)))
        assert re.findall(r"[^\s|#-]+", found) == document.shown, seed


@pytest.mark.parametrize("format", MARKUP)
def test_a_damaged_file_gives_a_result_or_our_error(build, format):
    document, chance = Document(MARKUP[format], 0), random.Random(0)
    data = saved(format, [document.block() for _ in range(3)], build)
    for _ in range(60):
        at = chance.randrange(len(data))
        for damaged in (data[:at], data[:at] + chance.randbytes(4) + data[at + 4 :]):
            try:
                assert len(text_of(parse(io.BytesIO(damaged), format=format))) < 20_000
            except CatsError as error:
                assert str(error).startswith("The input")
