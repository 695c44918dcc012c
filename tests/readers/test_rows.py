import csv
import io
import random

import pytest

from spacy_cats import chunk, read
from spacy_cats.text.layout import layout_of


@pytest.mark.parametrize("seed", range(12))
def test_each_chunk_has_whole_records_and_the_header(write, topics, seed):
    chance = random.Random(seed)
    dialect = {"delimiter": ",;\t|"[seed % 4], "lineterminator": chance.choice(["\n", "\r\n"])}
    notes = ["Fine.", "Bent, wet; sent back.", 'A 5" nail.\nIt is lost.', "1,5", ""]
    rows = [[f"part{i}", str(i), chance.choice(notes)] for i in range(12)]
    file = io.StringIO()
    title = [["Stock", "", ""]] * (seed % 3 == 0)
    csv.writer(file, **dialect).writerows([*title, ["Name", "2024", "Note"], *rows])
    doc = topics(read(write("a.csv", file.getvalue().encode()), topics))
    assert doc.text == file.getvalue()
    found = chunk(doc, max_size=110, context=True)
    records = [row for each in found for row in csv.reader(io.StringIO(each.text), **dialect)]
    assert [[*row, ""][:3] for row in records[-len(rows) :]] == rows
    header = dialect["delimiter"].join(["Name", "2024", "Note"])
    assert len(found) > 1 and all(header in each.context + each.text for each in found)


@pytest.mark.parametrize("text", ["Nut,4\nBolt,5\n", "Just\nlines\n", "", '"'])
def test_data_is_no_header(opened, text):
    doc = opened("a.csv", text)
    assert (doc.text, layout_of(doc).table_headers) == (text, [])


@pytest.mark.parametrize(
    ("above", "header"),
    [("sep=,\n", "a,b,c"), ("Saved,May\n\n", "a,b,c"), ("", "Sizes,,Cost\na,b,c")],
)
def test_what_stands_above_the_header(opened, above, header):
    doc = opened("a.csv", f"{above}{header}\n" + "x,1,2\n" * 4)
    assert [span.text for span in doc.spans["cats_table_headers"]] == [header]
