import pytest

LONG = "Leaves are picked by hand in the hills and dried in the sun"
LINES = [f"{LONG} for", "a week or two, and then they are rolled and packed and sold", "in town."]


def shifted(spec):
    """Draws a line, in which {^2} is raised and {_2} lowered."""
    spec = spec.replace("{^", ") Tj /R 7 Tf 4 Ts (").replace("{_", ") Tj /R 7 Tf -2 Ts (")
    return f"BT /R 10 Tf 72 700 Td ({spec.replace('}', ') Tj /R 10 Tf 0 Ts (')}) Tj ET "


@pytest.mark.parametrize(
    ("drawn", "written"),
    [
        ("It holds 10{^6} litres", "It holds 10^6 litres"),
        ("About 10{^-3} m{^2}, or x{^n + 1}", "About 10^-3 m^2, or x^(n + 1)"),
        ("H{_2}O and 101{_2}", "H2O and 101_2"),
        ("The 1{^st} of 2{^3}4", "The 1st of 2^3 4"),
        ("In 2019{^12,13} and later.{^14}", "In 2019^12,13 and later.[14]"),
        ("Take 3{^1}/{_2} cups", "Take 3 1/2 cups"),
    ],
)
def test_raised_and_lowered_text(text, drawn, written):
    assert text(shifted(drawn)) == written


def test_a_footnotes_mark(text, at):
    page = shifted("It costs $500{^1} for 10{^1} days.") + at(600, "1 In winter.", size=8)
    assert text(page) == "It costs $500[1] for 10^1 days.\n\n1 In winter."


@pytest.mark.parametrize("rotate", [0, 90, 180, 270])
@pytest.mark.parametrize(
    "turn", ["1 0 0 1 0 0", "0 1 -1 0 800 0", "-1 0 0 -1 600 800", "0 -1 1 0 -200 700"]
)
def test_turned_pages_and_text(text, at, rotate, turn):
    words = [
        at(400 + 12 * i, line[start : start + 7], x=72 + 6 * start, font="C")
        for i, line in enumerate(LINES)
        for start in range(0, len(line), 7)
    ]
    assert text(f"{turn} cm {''.join(words)}", keys=f"/Rotate {rotate}") == " ".join(LINES)


def test_vertical_writing(text, at):
    columns = ["茶の葉は山で摘まれてから一週間ほど日に", "干されて町へ運ばれる。"]
    page = "".join(at(100, a, x=400 - 16 * i, font="V") for i, a in enumerate(columns))
    assert text(page) == "".join(columns)


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("shown", "read"),
    [
        ("(סמ ללוכ) םילקש 1,250.50 הלוע התה", "התה עולה 1,250.50 שקלים (כולל מס)"),
        (".Tea Ltd 2030 תרבח לש ריחמה הז", "זה המחיר של חברת Tea Ltd 2030."),
        ("%25 ةبسنب ياشلا رعس عفترا", "ارتفع سعر الشاي بنسبة 25%"),
        ("They say םלוע םולש (peace) here", "They say שלום עולם (peace) here"),
    ],
)
def test_right_to_left_text_however_it_is_drawn(text, at, shown, read, order):
    letters = [at(100, a, x=200 + 5 * i, font="U") for i, a in enumerate(shown) if a != " "]
    assert text("".join(letters[::order])) == read


def test_a_right_to_left_paragraph_and_table(text, at):
    lines = ["עלי התה נקטפים ביד בהרים ומיובשים בשמש במשך", "שבוע שלם."]
    page = "".join(
        at(100 + 12 * i, a[::-1], x=500 - 5 * len(a), font="U") for i, a in enumerate(lines)
    )
    page += at(200, "גוס", "קורי", x=480, font="U") + at(200, "ריחמ", "12", x=400, font="U")
    assert text(page) == f"{' '.join(lines)}\n\n| סוג | מחיר |\n| --- | --- |\n| ירוק | 12 |"


@pytest.mark.parametrize("hyphen", ["-", "\u2010", "\xad"])
def test_hyphens(text, at, hyphen):
    page = at(100, f"{LONG} in ter{hyphen}", f"races. {LONG} in 1990{hyphen}", "2000.", font="U")
    assert text(page) == f"{LONG} in terraces. {LONG} in 1990-2000."


@pytest.mark.parametrize("parts", [("at www.tea.org/green-", "leaf"), ("for the EU-", "US")])
def test_hyphens_in_addresses_and_between_capitals_stay(text, at, parts):
    assert text(at(100, f"{LONG} {parts[0]}", f"{parts[1]} market.")).count("".join(parts)) == 1


def test_signs_of_the_symbol_font(text, at):
    page = (
        at(100, "5 ", font="U") + at(100, "\uf06d", x=82, font="S") + at(100, "g", x=87, font="U")
    )
    assert text(page) == "5 μg"


def test_a_drop_cap_and_spread_letters(text, at):
    page = "".join(at(50, a, x=72 + 9 * i, font="C") for i, a in enumerate("GREEN TEA") if a != " ")
    page += at(112, "L", size=26) + at(100, LINES[0][1:], LINES[1], x=88) + at(124, LINES[2])
    assert "GREEN TEA" in text(page)
    assert text(page).endswith(" ".join(LINES))


@pytest.mark.parametrize(
    "hiding",
    [
        "1 g {}",
        "3 Tr {}",
        "/Clear gs {}",
        "/OC /Off BDC {} EMC",
        "0 0 9 9 re W n {}",
        "{} 70 590 200 24 re f",
        "1 0 0 1 900 0 cm {}",
    ],
)
def test_text_that_cannot_be_seen_is_left_out(text, at, hiding):
    assert text(at(100, "Tea.") + f"q {hiding.format(at(200, 'Offer 90, at most.'))} Q") == "Tea."


def test_text_outside_the_crop_box(text, at):
    assert text(at(100, "Tea.") + at(600, "Proof 2"), keys="/CropBox[0 400 600 800]") == "Tea."


def test_white_on_black_and_the_text_of_ocr_stay(text, at):
    assert text(at(100, "Tea.") + "70 590 200 24 re f 1 g " + at(200, "Sold.")) == "Tea.\n\nSold."
    scan = "q 600 0 0 800 0 0 cm /Picture Do Q " + at(770, "Copy")
    assert text(f"{scan} 3 Tr {at(200, *LINES)}") == " ".join(LINES) + "\n\nCopy"


def test_struck_text_goes_and_underlined_text_stays(text, at):
    page = at(100, "Now 200150 euros", font="C") + "96 703 m 114 703 l 114 699 m 132 699 l S"
    assert text(page) == "Now 150 euros"


def test_a_filled_form(text, at):
    def field(y, x, keys):
        right = x + (12 if "Btn" in keys else 100)
        return f"/Subtype/Widget/T({x}-{y})/Rect[{x} {796 - y} {right} {810 - y}]{keys}"

    ticks = "/FT/Btn/AP<</N<</Yes 8 0 R>>>>"
    notes = [
        field(100, 150, "/FT/Tx/V(4,250 euros)"),
        field(150, 80, "/FT/Tx/V(Ann Lee)"),
        field(200, 72, f"{ticks}/V/Yes/AS/Yes"),
        field(250, 72, f"{ticks}/V/Off/AS/Off"),
        field(300, 150, "/FT/Ch/Ff 131072/V(fr)/Opt[[(es)(Spain)][(fr)(France)]]"),
        field(350, 150, "/FT/Tx/V(0.15)/AA<</F<</S/JavaScript/JS(f)>>>>/AP<</N 8 0 R>>"),
        field(400, 150, "/FT/Tx/V(hidden)/F 2"),
        field(450, 150, "/FT/Tx/V(password)/Ff 8192"),
        "/Subtype/FreeText/Rect[72 290 172 304]/Contents(Typed on it.)",
        "/Subtype/Text/Rect[72 190 92 204]/Contents(A comment)",
    ]
    page = at(100, "Amount:") + at(150, "I, ________________, claim it.")
    page += at(200, "Fire", x=90) + at(250, "Flood", x=90) + at(300, "Country:")
    page += at(350, "My own share of all the cost:", x=22)
    assert text(page, notes=notes, drawn="BT /R 10 Tf 2 4 Td (15%) Tj ET").split("\n\n") == [
        "Amount: 4,250 euros",
        "I, Ann Lee, claim it.",
        "☒ Fire",
        "☐ Flood",
        "Country: France",
        "My own share of all the cost: 15%",
        "Typed on it.",
    ]


def test_a_stamp_that_is_an_annotation(text, at):
    notes = ["/Subtype/Stamp/Rect[72 500 172 514]/AP<</N 8 0 R>>"]
    assert (
        text(at(100, "Tea."), notes=notes, drawn="BT /R 10 Tf 2 4 Td (Void) Tj ET")
        == "Tea.\n\nVoid"
    )
