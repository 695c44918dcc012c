import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from spacy_cats.errors import CatsError
from spacy_cats.files.reading import decode, parse_json
from spacy_cats.training.corpora.corpus_file import CorpusFile

# Each is the start of another encoding or kind of file, or was once misread.
LURES = st.sampled_from(
    ["€5", "+AGE-", "+/v8-", "~{<:~}", "\x1b$B$3\x1b(B", "\x1b$)C\x0e!!\x0f", "GIF89a", "ID3", "BM"]
    + ['<meta charset="koi8-r">', '<?xml version="1.0" encoding="utf-16"?>', "Ã©", "word " * 50_000]
)
TEXTS = st.lists(LURES | st.text(st.characters(codec="utf-8", min_codepoint=1)), max_size=4)
ENGLISH = "The ferry leaves at seven and is back by noon. "
FRENCH = "Le café coûte 3 € — c’est très cher à Noël."
RUSSIAN = "Вчера мы долго гуляли по городу и говорили о книгах."


@given(TEXTS.map("".join))
@example("Tea is £2 now.\n")
def test_valid_utf8_is_read_as_utf8(text):
    assert decode(text.encode(), "a.txt") == text.removeprefix("\ufeff")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((FRENCH, encoding) for encoding in ("cp1252", "utf-16", "utf-16-le", "utf-32")),
        ("The naïve waiter at the café brought us tea.", "cp1252"),
        ("It’s “fine” – at £5.", "cp1252"),
        (ENGLISH * 5_000 + FRENCH, "cp1252"),
        (ENGLISH * 5_000 + RUSSIAN, "cp1251"),
        ("word " * 5_000, "utf-16-be"),
        (RUSSIAN, "cp1251"),
        (RUSSIAN, "koi8-r"),
        ("Příští týden přijede Jiří.", "cp1250"),
        ("Książka leży na stole, a śniadanie stygnie.", "iso8859-2"),
        ("Yarın sabah dağa çıkacağız.", "cp1254"),
        (ENGLISH * 20 + "東京へ行きます", "cp932"),
        (ENGLISH * 20 + "Ask Jiří Němec.", "cp1250"),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_other_encodings(text, encoding):
    assert decode(text.encode(encoding), "a.txt") == text


@pytest.mark.parametrize("text", [FRENCH, RUSSIAN])
def test_utf8_cut_inside_a_character_is_refused(text):
    data = text.encode()
    for cut in range(9, len(data)):
        if data[cut] & 0xC0 == 0x80 and not data[: cut - 2].isascii():
            with pytest.raises(CatsError, match="a.txt.*encoding"):
                decode(data[:cut], "a.txt")


def test_half_a_character_in_json_is_replaced():
    assert parse_json(r'["\ud83d", "\ud83d\udc4d", "\\ud83d"]', "a") == ["\ufffd", "👍", r"\ud83d"]


@pytest.mark.parametrize("text", ["[" * 5000, "9" * 5000, "{"], ids=["deep", "long", "cut"])
def test_bad_json_in_a_corpus(write, text):
    with pytest.raises(CatsError, match="a.json, line 1"):
        CorpusFile(write("a.json", text)).json()


@pytest.mark.parametrize("stray", [b"\xe9", b"\x92", b"\xff"])
@pytest.mark.parametrize("text", [FRENCH, RUSSIAN, "東京へ行きます", ENGLISH * 50 + "It’s £5."])
def test_utf8_with_a_stray_byte_is_refused(text, stray):
    with pytest.raises(
        CatsError, match=f"a.txt is utf-8 .* line 2, at the byte {stray[0]:#x}. Mend"
    ):
        decode(f"{text}\nSee ".encode() + stray + b" too.", "a.txt")
