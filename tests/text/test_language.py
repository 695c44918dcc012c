import json

import pytest

from spacy_cats.text.language import detect_language

ENGLISH = "The ferry leaves at noon, and it waits for nobody who is still on the quay. "
GERMAN = "Die Fähre legt am Mittag ab und wartet auf niemanden, der noch am Ufer steht. "
RUSSIAN = "Паром отходит в полдень и никого не ждёт. "
CHINESE = "渡轮中午出发，不会等任何还在码头上的人。"
CODE = "def faehre(ufer, zeit=12):\n    return {k: v for k, v in ufer.items() if v > zeit}\n"


@pytest.mark.parametrize(
    ("text", "lang"),
    [
        (GERMAN, "de"),
        (GERMAN.upper(), "de"),
        (GERMAN.replace(" ", "\xa0 "), "de"),
        (RUSSIAN, "ru"),
        (CHINESE, "zh"),
        ("フェリーは正午に出発します。遅れた人は待ちません。", "ja"),
        ("Le bac part à midi et n’attend pas ceux qui sont encore sur le quai.", "fr"),
        (ENGLISH * 20 + GERMAN * 500, "de"),  # the start does not decide
        ((GERMAN * 3 + "\n\n" + CODE) * 9, "de"),
    ],
    ids=range(9),
)
def test_prose_tells_the_language(text, lang):
    assert detect_language(text) == lang


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Hallo Welt",
        CODE * 30,
        "nord;2021;13,5;0,25\n" * 100,
        "María de los Ángeles Ruiz,Sevilla,30\nJuan Carlos García López,Toledo,20\n" * 30,
        "1042 Zhang San 张三 Beijing paid\n" * 30,
        json.dumps([{"id": "a9f3c2", "de": None, "la": [1, 2]}] * 50, indent=2),
        '<div class="col-sm"><a href="/de/la/los">x</a></div>\n' * 30,
        ENGLISH * 2 + RUSSIAN,
        (ENGLISH * 2 + CHINESE) * 20,
    ],
    ids=range(10),
)
def test_short_texts_code_tables_and_quotations_leave_it_english(text):
    assert detect_language(text) == "en"
