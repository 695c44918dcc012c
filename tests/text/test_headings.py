import io

import pytest

from spacy_cats import chunk, outline, read
from spacy_cats.text.layout import layout_of
from spacy_cats.topics.cuts import CutSettings
from spacy_cats.topics.segments import store_scores

NESTINGS = {
    "numbers": {"1 Soil": 1, "1.1 Clay": 2, "1.1.1 Drains": 3, "1.2. Sand": 2, "2. Seeds": 1},
    "underlines": {"Soil\n----": 1, "Clay\n====": 2, "Sand\n====": 2, "Seeds\n-----": 1},
    "an overline": {"====\nSoil\n====": 1, "Clay\n====": 2, "Sand\n====": 2},
    "capitals": {"GARDEN SOIL": 1, "Clay": 2, "NPK": 2, "SEEDS": 1},
    "divisions": {"Part I": 1, "Chapter 1: Soil": 2, "Clay": 3, "CHAPTER 2": 2, "Part Two": 1},
    "a paper": {"Abstract": 1, "1 Soil": 1, "1.1 Clay": 2, "Drains": 3, "References": 1},
    "an addendum": {"1. SOIL": 1, "2. SEEDS": 1, "ADDENDUM: How to use this guide": 1},
    "back matter": {"1 Soil": 1, "1.1 Clay": 2, "GLOSSARY": 1, "Loam": 2, "Exhibit A - Map": 1},
    "under a title": {"THE GARDEN": 1, "1 Soil": 2, "2 Seeds": 2, "Appendix": 2},
    "in the body": {"1 Soil": 1, "Schedule": 2, "2 Seeds": 1, "Index of vigour": 2},
    "letters": {"I. Soil": 1, "A. Clay": 2, "(a) Drains": 3, "B. Sand": 2, "II. Seeds": 1},
    "no style": {"Soil": 1, "2024 in review": 1, "Seeds": 1},
}


def headings(doc):
    return layout_of(doc).headings()


@pytest.mark.parametrize("name", NESTINGS)
def test_found_headings_nest_by_their_style(scored, name):
    depths = NESTINGS[name]
    text = "".join(f"{line}\n\nSome text.\n\n" for line in depths)
    found = headings(scored(text, headings=range(0, 2 * len(depths), 2)))
    assert [heading.depth for heading in found] == list(depths.values())
    assert [heading.title for heading in found] == [line.strip("=-\n") for line in depths]


def test_stated_headings_lead_and_a_skipped_level_is_closed_up(scored, blank):
    text = "# The *big* guide\n\n### Soil\n\n1.  Clay\n\nSome text.\n\n## Seeds\n"
    doc = scored(read(io.StringIO(text), blank, format="markdown"), headings=[2])
    assert [heading[1:] for heading in headings(doc)] == [
        ("The big guide", 1),
        ("Soil", 2),
        ("1. Clay", 3),
        ("Seeds", 2),
    ]


@pytest.mark.parametrize(
    ("lines", "taken"),
    [
        (["2. Rent.", "3. Use of the Flat."], ["2. Rent.", "3. Use of the Flat."]),
        (["1.1 Words.", "2. Rent."], ["2. Rent."]),
        (["1. Wash.", "2. Dry."], []),
        (["3. Rent."], []),
        (["2. The tenant pays monthly.", "3. Rent."], []),
    ],
)
def test_headings_that_run_into_their_text_carry_on_a_numbering(blank, lines, taken):
    doc = blank("1. Terms.\n\nSome text.\n\n" + "".join(f"{x} Some text.\n\n" for x in lines))
    starts = [t.i for t in doc if not t.i or t.text == "Some" or doc[t.i - 1].is_space]
    store_scores(doc, starts, [0.1] * len(starts), settings=CutSettings(), headings=[0])
    assert [heading[1:] for heading in headings(doc)] == [(t, 1) for t in ["1. Terms.", *taken]]


def titles(doc):
    return [heading.title for heading in headings(doc)]


def test_lines_that_are_framed_alike_are_all_headings_without_their_frame(scored):
    names = ["Oars", "Sails", "Ropes"]
    doc = scored("".join(f"Some text.\n\n*** {name} ***\n\n" for name in names), headings=[1, 3])
    assert titles(doc) == names


def test_a_framed_tip_is_no_heading_and_a_rule_above_one_is_part_of_it(blank):
    lesson = "{0}\n  Lesson {1}: KNOTS\n\n** Pull the rope tight. **\n\nTie it twice.\n\n"
    doc = blank("".join(lesson.format("~" * 40, number) for number in range(1, 5)))
    starts = [t.i for t in doc if not t.i or doc[t.i - 1].is_space]
    store_scores(doc, starts, [0.9] * 16, settings=CutSettings(), headings=[5, 9, 10, 13, 14])
    assert titles(doc) == [f"Lesson {number}: KNOTS" for number in range(1, 5)]
    chunks = chunk(doc, 100)
    assert all(any(map(str.isalpha, each.text)) for each in chunks)
    assert [each.text[0] for each in chunks if "Lesson" in each.text] == ["~"] * 4


def test_a_numbering_is_followed_back_but_not_into_a_list(scored):
    lines = ["TERMS", "0. Words.", "1. Rent.", "2. Repairs."]
    doc = scored("\n\nText.\n\n".join(lines), headings=[0, 4, 6])
    assert titles(doc) == lines
    assert [each.headings[-1] for each in chunk(doc, 500)] == lines
    steps = "1. Turn the key to the left\n\n2. Then open the door with care\n\n3. Go in."
    assert titles(scored(steps, headings=[1])) == []


@pytest.mark.parametrize("place", [0, 2, 3])
@pytest.mark.parametrize(
    ("clause", "title"),
    [
        ('"Flat" of a Tenant\n  means the rooms that are let.', ' "Flat" of a Tenant'),
        ("The tenant shall keep the rooms clean and dry.", ""),
    ],
)
def test_an_odd_clause_among_headings_never_stands_under_another(scored, place, clause, title):
    numbers = [f"1.{n}." for n in range(1, 5)]
    blocks = [f"{number} Rent\n\nText." for number in numbers]
    blocks[place] = f"{numbers[place]} {clause}\n\nText."
    doc = scored("\n\n".join(blocks), headings=[2 * i for i in range(4) if i != place])
    expected = [number + (title if i == place else " Rent") for i, number in enumerate(numbers)]
    assert [section.title for section in outline(doc)] == expected
    assert [each.headings for each in chunk(doc, 500)] == [[each] for each in expected]


def test_run_in_headings_keep_their_numbers_if_only_the_last_stands_alone(blank):
    names = ["1. Rent.", "2. Use of the Flat.", "3. Repairs."]
    doc = blank("".join(f"{name} Some text.\n\n" for name in names) + "4. Notice.\n\nSome text.")
    starts = [t.i for t in doc if not t.i or t.text == "Some" or doc[t.i - 1].is_space]
    store_scores(doc, starts, [0.1] * len(starts), settings=CutSettings(), headings=[6])
    assert [section.title for section in outline(doc)] == [*names, "4. Notice."]


def box(*lines, side="*"):
    inside = "".join(f"{side}  {line:40}{side}\n" for line in lines)
    return f"{side * 44}\n{inside}{side * 44}\n\n"


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize("rule", ["", "-------"])
def test_a_numbered_heading_in_a_box_stands_beside_the_others(scored, rule, end):
    first, last = (
        f"{name}\n{rule}".strip() + "\n\nSome text.\n\n" for name in ("1. Rent", "4. End")
    )
    said = "The flat is let as it is."
    boxes = box("", "2. Faults", rule, "", said, "") + box("3. Damage", rule, said)
    doc = scored((first + boxes + last).replace("\n", end), headings=[0, 4])
    names = ["1. Rent", "2. Faults", "3. Damage", "4. End"]
    assert [each.headings for each in chunk(doc, 1000)] == [[name] for name in names]


@pytest.mark.parametrize("side", "*#")
def test_a_banner_is_a_heading_and_a_boxed_notice_is_none(scored, side):
    notices = box("Do not row at night.", side=side) + box("Mind", "", "the oars", side=side)
    text = f"{box('Oars', side=side)}Care\n\nText.\n\n{notices}{box('', 'SAILS', side=side)}Text."
    found = [heading[1:] for heading in headings(scored(text, headings=[0, 1]))]
    assert found == [("Oars", 1), ("Care", 2), ("SAILS", 1)]
    assert titles(scored("+--------+\n| Server |\n+--------+\n\nText.")) == []
