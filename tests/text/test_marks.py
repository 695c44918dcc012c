import pytest

from spacy_cats.text.marks import item_marker, label


@pytest.mark.parametrize(
    "marker", ["- ", "* ", "— ", "•", "• ", "1. ", "2.1) ", "a. ", "(b) ", "iv) ", "[3] ", "1、"]
)
def test_items(marker):
    assert item_marker(f"{marker}item") == marker


@pytest.mark.parametrize("line", ["-5 degrees", "1.5 litres", "1999. A year", "e.g. this", "*so*"])
def test_no_items(line):
    assert item_marker(line) == ""


@pytest.mark.parametrize(
    ("opening", "name"),
    [
        ("Ann: ", "Ann"),
        ("张三：", "张三"),
        ("[00:05] Dr. Ann Lee: ", "Dr. Ann Lee"),
        ("**Ann:** ", "Ann"),
        ("Ann (01:02): ", "Ann"),
        ("Ann (host): ", "Ann (host)"),
        ("Speaker 2: ", "Speaker 2"),
        ("12:03 <ann> ", "ann"),
    ],
)
def test_labels(opening, name):
    found = label(f"{opening}so: it is")
    assert (found[0], found["name"]) == (opening, name)


@pytest.mark.parametrize(
    "line", ["https://a.b", "At 10:30 we left", "It is one of these things: a"]
)
def test_no_labels(line):
    assert label(line) is None
