import struct

import pytest

DECIMAL, LETTER, ZERO, THAI = 0, 4, 22, 54
HIDDEN, DELETED = (struct.pack("<HB", code, 1) for code in (0x083C, 0x0800))


def item(depth, use=1):
    return struct.pack("<HHBHH", 0, 0x260A, depth, 0x460B, use)


@pytest.fixture
def numbered(build, opened):
    def read(paragraphs, forms=(DECIMAL,) * 3):
        """The list's second use starts again at 7. Style 1 is in it, and 2 is based on 1."""
        levels = b""
        for depth, form in enumerate([*forms, *[DECIMAL] * 6]):
            label = ".".join(map(chr, range(depth + 1))).encode("utf-16-le")
            levels += struct.pack("<iB23xH", 1, form, len(label) // 2) + label
        uses = struct.pack("<II12xI8xB3x8xiB3x", 2, 5, 5, 1, 7, 0x10)
        styles = struct.pack("<3H", 4, 3, 10)
        for base, settings in ((0xFFF, bytes(2)), (0, item(1)), (1, bytes(2))):
            style = struct.pack("<2xH10xH", base << 4 | 1, len(settings)) + settings
            style += bytes(len(style) % 2 + 2)
            styles += struct.pack("<H", len(style)) + style
        more = {0x2E2: struct.pack("<HI24x", 1, 5), 0x2F2: levels, 0x2EA: uses, 0xA2: styles}
        runs = [(text, b"".join(look)) for text, _, *look in paragraphs]
        data = build.doc(runs, paragraphs=[each[1] for each in paragraphs], more=more)
        return " ".join(opened("a.doc", data).text.split())

    return read


def test_a_skipped_level_counts(numbered):
    clauses = [("a\r", item(0)), ("b\r", item(2)), ("c\r", item(1))]
    assert numbered(clauses) == "1 a 1.1.1 b 1.2 c"


def test_formats(numbered):
    clauses = [("😀\r", item(0)), ("b\r", item(1)), ("c\r", item(2))]
    assert numbered(clauses, (DECIMAL, ZERO, LETTER)) == "1 😀 1.01 b 1.01.a c"


def test_only_what_word_numbers_is_counted(numbered):
    clauses = [("a\r", item(0)), ("\r", item(0)), ("\f", item(0)), ("b\fc\r", item(0))]
    clauses += [("x\r", item(0), HIDDEN), ("y\r", item(0), DELETED), ("d\r", item(0))]
    assert numbered(clauses) == "1 a 2 3 b c 4 d"


def test_styles_and_restarts(numbered):
    inherited = struct.pack("<H", 2)
    clauses = [("a\r", item(0)), ("b\r", inherited), ("c\r", item(0, 2)), ("d\r", item(0, 2))]
    assert numbered(clauses) == "1 a 1.1 b 7 c 8 d"


@pytest.mark.parametrize("unknown", [item(1), item(0, 9)])
def test_a_number_that_cannot_be_worked_out_is_left_out(numbered, unknown):
    with pytest.warns(UserWarning, match=r"a\.doc has clauses or items whose numbers"):
        assert numbered([("a\r", item(0)), ("b\r", unknown)], (DECIMAL, THAI, DECIMAL)) == "1 a b"
