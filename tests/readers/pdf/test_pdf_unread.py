import base64
import zlib

import pytest

from spacy_cats.errors import CatsError
from spacy_cats.readers.source import MAX_BYTES

SCAN = "q 600 0 0 800 0 0 cm /Picture Do Q "
LOCK = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O({'o' * 32})/U({'u' * 32})>>/ID[(a)(a)]"
PROSE = "Leaves are picked by hand in the hills and dried in the sun."


@pytest.mark.parametrize("y", [None, 20, 400, 780])
def test_a_scan_asks_for_ocr_whatever_is_stamped_on_it(text, at, y):
    pages = [SCAN + (at(y, f"EXHIBIT-0004{n}") if y else "") for n in range(2)]
    with pytest.raises(CatsError, match="a.pdf has no text.*OCR"):
        text(*pages)
    with pytest.warns(UserWarning, match="a.pdf has pictures.* on pages 2, 3.*OCR"):
        assert text(at(200, PROSE), *pages).startswith(PROSE)


def test_letters_that_a_font_does_not_name(text, at):
    unknown = at(300, "\x14\x18\x13", font="X")
    with pytest.raises(CatsError, match="a.pdf has fonts that do not say"):
        text(unknown)
    with pytest.warns(UserWarning, match="3 of its characters, on page 1, cannot"):
        assert text(at(200, PROSE) + unknown) == f"{PROSE}\n\n\ufffd\ufffd\ufffd"


def test_attachments_are_named(opened, at, pdf):
    names = b"/Names<</EmbeddedFiles<</Names[(b)<</F(terms.doc)>>]>>>>/Pages"
    with pytest.warns(UserWarning, match="a.pdf has attachments.*terms.doc"):
        opened("a.pdf", pdf(at(200, PROSE)).replace(b"/Pages", names, 1))


def test_bad_files(opened, at, pdf):
    locked = pdf(at(100, "Tea."), trailer=LOCK)
    for data, message in [(locked, "encrypted"), (locked[:99], "damaged"), (b"", "damaged")]:
        with pytest.raises(CatsError, match=f"a.pdf.*{message}"):
            opened("a.pdf", data)


@pytest.mark.parametrize(
    ("filters", "pack"),
    [
        (b"/FlateDecode", bytes),
        (b"[/FlateDecode/FlateDecode]", zlib.compress),
        (b"[/ASCII85Decode /FlateDecode]", lambda data: base64.a85encode(data) + b"~>"),
    ],
)
def test_a_drawing_that_unpacks_past_the_limit(opened, filters, pack):
    packed = pack(zlib.compress(b" " * (MAX_BYTES + 1)))
    with pytest.raises(CatsError, match="a.pdf.*limit of 20 MB"):
        opened("a.pdf", b"%%PDF-1.4\n1 0 obj<</Filter%b>>stream\n%b\nendstream" % (filters, packed))


def test_too_much_text(text, at):
    with pytest.raises(CatsError, match="a.pdf.*500,000 characters on one page"):
        text(at(100, *[PROSE * 20] * 900))
    with pytest.raises(CatsError, match="a.pdf.*limit of 20 MB"):
        text(*[at(100, *[PROSE * 20] * 600)] * 30)


def test_page_numbers_alone_are_no_text(text, at):
    with pytest.raises(CatsError, match="a.pdf has no text but for page numbers"):
        text(at(780, "1"), at(780, "2"))
