import pytest

from spacy_cats.text.layout import layout_of

HEAD = ["Kind", "Farm", "Crates"]
ROWS = [[f"Leaf {n}", ["Hill", "Vale"][n % 2], str(37 * n)] for n in range(1, 10)]
EDGES = (72, 200, 300)


def written(head, *rows):
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows))


@pytest.fixture
def cells(at):
    """Each cell's drawing, row by row."""

    def cells(rows, top=100, edges=EDGES, step=16):
        return [
            [at(top + step * i, *a.split("\n"), x=x) for a, x in zip(row, edges, strict=True)]
            for i, row in enumerate(rows)
        ]

    return cells


def by_row(drawn):
    return "".join(cell for row in drawn for cell in row)


def rules(xs, ys):
    level = (f"{xs[0]} {800 - y} m {xs[-1]} {800 - y} l " for y in ys)
    return "".join([*level, *(f"{x} {800 - ys[0]} m {x} {800 - ys[-1]} l " for x in xs), "S "])


def test_the_order_of_drawing_does_not_matter(text, cells):
    drawn = cells([HEAD, *ROWS])
    columns = list(zip(*drawn, strict=True))
    first_apart = by_row(columns[:1]) + by_row(row[1:] for row in drawn)
    for page in (by_row(columns), by_row(columns[::-1]), by_row(drawn[::-1]), first_apart):
        assert text(page) == written(HEAD, *ROWS)


@pytest.mark.parametrize("repeated", [[], [HEAD]])
@pytest.mark.parametrize("cut", [1, 4, 8])
def test_a_table_runs_over_pages(opened, at, pdf, cells, repeated, cut):
    first = by_row(cells([HEAD, *ROWS[:cut]], top=600)) + at(780, "1")
    second = by_row(cells([*repeated, *ROWS[cut:]], edges=[x + 30 for x in EDGES])) + at(780, "2")
    doc = opened("a.pdf", pdf(first, second))
    assert doc.text == written(HEAD, *ROWS) + "\n"
    assert len(layout_of(doc).table_headers) == 1
    assert doc.spans["cats_pages"][1].text.startswith(f"| Leaf {cut + 1} |")


def test_the_next_pages_table_may_be_another(text, cells):
    other = ["Buyer", "Town", "Price"]
    pages = by_row(cells([HEAD, *ROWS[:3]])), by_row(cells([other, *ROWS[3:]]))
    assert text(*pages) == f"{written(HEAD, *ROWS[:3])}\n\n{written(other, *ROWS[3:])}"


def test_close_numbers_under_a_wide_name_stay_apart(text, cells, at):
    page = at(84, "Farm") + at(84, "Crates sent", x=200)
    page += by_row(
        cells([["Hill", "5,227", "190"], ["Vale", "4,100", "205"]], edges=(72, 200, 231))
    )
    assert text(page) == written(
        ["Farm", "Crates sent", ""], ["Hill", "5,227", "190"], ["Vale", "4,100", "205"]
    )


def test_rules_part_cells_and_hold_wrapped_ones_together(text, cells):
    rows = [HEAD, ["Green\nLeaf", "5,227", "190"], ["Red", "98 452", "7"]]
    page = by_row(cells(rows, edges=(72, 102, 136), step=30))
    page += rules((70, 101, 134, 180), (88, 118, 148, 178))
    assert text(page) == written(HEAD, ["Green Leaf", "5,227", "190"], rows[2])


def test_sparse_rows_stay_apart(text, cells):
    rows = [["Green", "Hill", ""], ["", "", "12"], ["", "", "14"], ["Red", "", "9"]]
    assert text(by_row(cells([HEAD, *rows], step=12))) == written(HEAD, *rows)


def test_currency_signs_at_the_far_left_of_their_cells(text, cells):
    rows = [
        ["", "", "2029", "", "2030"],
        ["Cash", "$", "1,200", "$", "900"],
        ["Debt", "", "(40)", "", "75"],
    ]
    page = by_row(cells(rows, edges=(72, 150, 200, 229, 280)))
    assert text(page) == written(
        ["", "2029", "2030"], ["Cash", "$1,200", "$900"], ["Debt", "(40)", "75"]
    )


def test_columns_of_prose_are_no_table(text, at):
    left = [
        "Leaves are picked by hand in the hills and",
        "dried in the sun for a week or two, and are",
    ]
    right = [
        "then rolled and packed in crates that go to",
        "the harbour and from there over the sea.",
    ]
    assert text(at(100, *left) + at(100, *right, x=320)) == " ".join(left + right)


def test_a_header_at_the_top_of_each_page_is_no_running_head(text, cells):
    pages = [by_row(cells([HEAD], top=40) + cells(ROWS[i : i + 3], top=66)) for i in (0, 3, 6)]
    assert text(*pages) == written(HEAD, *ROWS)


@pytest.mark.parametrize("credits", [(), (3,), (4,), (3, 4, 5), (0, 5)])
def test_debits_and_credits_keep_their_columns_on_the_next_page(text, cells, credits):
    head, edges = ["Day", "Item", "Debit", "Credit"], (72, 140, 250, 300)
    sums = [["", f"{n}0.50"] if n in credits else [f"{n}0.50", ""] for n in range(6)]
    rows = [[f"0{n + 1}/03", "Leaves", *pair] for n, pair in enumerate(sums)]
    pages = by_row(cells([head, *rows[:3]], 600, edges)), by_row(cells(rows[3:], edges=edges))
    assert text(*pages) == written(head, *rows)


def test_a_name_at_the_left_of_its_numbers(text, cells):
    rows = [["Green", "Hill", "7"], ["Red", "Vale", "9"]]
    page = by_row(cells([HEAD]) + cells(rows, top=116, edges=(72, 200, 345)))
    assert text(page) == written(HEAD, *rows)
