import io
import json
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_cats import read
from spacy_cats.errors import CatsError

ONE, TWO, THREE = (f"00:00:0{i}.000 --> 00:00:0{i + 1}.000\n" for i in (1, 2, 3))


@pytest.fixture
def cues(blank):
    def cues(source, format="transcript"):
        doc = read(io.StringIO(source) if isinstance(source, str) else source, blank, format=format)
        group = doc.spans["cats_cues"]
        columns = (group.attrs[key] for key in ("starts", "ends", "speakers"))
        return list(zip((cue.text for cue in group), *columns, strict=True))

    return cues


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (f"{ONE}\nStir.\n\n{TWO}Bake.", ["Stir.", "Bake."]),
        (f"{ONE}Stir.\n\n\nWait.\n\n{TWO}Bake.", ["Stir. Wait.", "Bake."]),
        (f"{ONE}Edit --> Copy\n1.5 -> 2.5\n\n{TWO}Go.", ["Edit --> Copy 1.5 -> 2.5", "Go."]),
        (f"{ONE}Stir.\n\n{TWO.replace('-->', '–>')}Bake.", ["Stir.", "Bake."]),
        (f"{ONE.strip()} align:start Stir.", ["Stir."]),
        (f"1\n{ONE}Stir.\n2\n{TWO}42\n3\n{THREE}Bake.", ["Stir.", "42", "Bake."]),
        (f"1\n\n{ONE}\nStir.\n\n2\n\n{TWO}\nBake.", ["Stir.", "Bake."]),
        (f"{ONE}3\n\n{TWO}2\n{THREE}1", ["3", "2", "1"]),
        (f"1\n{ONE}Stir.\n\n\ufeff1\n{TWO}Bake.\ufeff1\n{THREE}Eat.", ["Stir.", "Bake.", "Eat."]),
        (f"{ONE}Stir<br/>it&#39;s R&D <which> <c.red>hot</c>", ["Stir it's R&D <which> hot"]),
        (f"{ONE}<ruby>山<rp>(</rp><rt>やま</rt><rp>)</rp></ruby>へ&rlm;", ["山へ"]),
        (f"{ONE}[Music]\n\n{TWO}♪ So (laughs) a[i] (or b) [door shuts]", ["So a[i] (or b)"]),
        (
            f"{ONE}[The mayor] said [the music] was [sic] bad.",
            ["[The mayor] said [the music] was [sic] bad."],
        ),
        (
            f"{ONE}[Translator: at noon] Go. [tyres squeal] Now [inaudible 00:12] go",
            ["[Translator: at noon] Go. Now go"],
        ),
        (f"{ONE}- Cold?\n-Yes,\n-5 at night.\n\n{TWO}>> Brr.", ["Cold? Yes, -5 at night.", "Brr."]),
        (f"{ONE}Stir.\n\n{TWO}Wait.\n\n{TWO}Wait.\n\n{THREE}Wait.", ["Stir.", "Wait.", "Wait."]),
        (f"{ONE}No.\n\n{TWO}Why?\n\n{THREE}Why?", ["No.", "Why?", "Why?"]),
        (f"{ONE}Go on.\n\n{TWO}Go on.\nYes.\n\n{THREE}Yes.", ["Go on.", "Yes.", "Yes."]),
    ],
)
@pytest.mark.parametrize("header", ["", "WEBVTT\n\n"])
def test_all_speech_and_only_speech_is_kept(cues, header, body, expected):
    assert [cue[0] for cue in cues(header + body, "srt")] == expected


LINES = st.sampled_from(["", " ", "so we stir", "a --> b", "7 eggs", "x < y", "10:30 -> lunch"])


@given(st.lists(st.lists(LINES, max_size=4), min_size=1, max_size=4), st.booleans())
def test_no_spoken_word_is_lost(blank, texts, webvtt):
    blocks = (
        f"{i}\n00:0{i}:00,000 --> 00:0{i}:09,000\n" + "\n".join(lines)
        for i, lines in enumerate(texts)
    )
    doc = read(io.StringIO("WEBVTT\n\n" * webvtt + "\n".join(blocks)), blank, format="srt")
    assert doc.text.split() == " ".join(map(" ".join, texts)).split()


@pytest.mark.parametrize("timing", ["00:00:02.000 -->", "00:0x:02.000 --> 00:00:03.000", "00:00:0"])
def test_a_broken_timing_is_named(cues, timing):
    with pytest.raises(CatsError, match="line 6"):
        cues(f"1\n{ONE}Stir.\n\n2\n{timing}\nBake.", "srt")


@pytest.mark.parametrize("time", ["01:05,500", "1:05.5", "65.500", "0:1:5,50", "00:01:05:500"])
def test_ways_to_write_a_time(cues, time):
    assert cues(f"1\n{time} --> {time}\nStir.", "srt") == [("Stir.", 65.5, 65.5, None)]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["Ann Lee: Hi.", "bo92: Hey: you.", "Cy (he/him): Yo."], "Ann Lee|bo92|Cy (he/him)"),
        (["[SPEAKER_00]: Hi.", "Well.", "[SPEAKER_01]: Yo."], "SPEAKER_00|SPEAKER_00|SPEAKER_01"),
        (["Al Li: Hi.", "Well.", "Note: this."], "Al Li|Al Li|Al Li"),
        (["Welcome: we start.", "Well.", "Then."], "None|None|None"),
        (["We start.", "Paris: a city.", "Here is why: rain."], "None|None|None"),
    ],
)
def test_names_before_a_colon(cues, lines, expected):
    found = cues("\n\n".join(map("".join, zip((ONE, TWO, THREE), lines, strict=True))))
    assert "|".join(str(cue[3]) for cue in found) == expected
    for (text, _, _, speaker), line in zip(found, lines, strict=True):
        assert text == (line.partition(": ")[2] if speaker and speaker in line else line)


@pytest.mark.parametrize(
    "text",
    [
        "[00:00:02] Ann: Stir it\nwell.\n[00:01:05] Bo Li: Bake.",
        "0:02 Ann: Stir it well.\n\n1:05 Bo Li: Bake.",
        "Ann (00:02):\nStir it well.\n\nBo Li (01:05):\nBake.",
        "Ann  0:02\nStir it well.\n\nBo Li  1:05\nBake.",
        "[00:02.000 --> 01:05.000] Ann: Stir it well.\n[01:05.000 --> 01:05.000] Bo Li: Bake.",
    ],
)
def test_plain_lines(cues, text):
    assert cues(text) == [("Stir it well.", 2, 65, "Ann"), ("Bake.", 65, 65, "Bo Li")]


def test_lines_without_times(cues):
    with pytest.raises(CatsError, match="no times"):
        cues("Ann: Stir it well.")


ROWS = [(" Stir.", 1, 2.5), (" Bake.", 3, 4)]
RESULTS = [
    {"text": "", "segments": [{"text": t, "start": s, "end": e} for t, s, e in ROWS]},
    {"segments": [{"body": t, "startTime": s, "endTime": e} for t, s, e in ROWS]},
    {"chunks": [{"text": t, "timestamp": (s, e)} for t, s, e in ROWS]},
    {
        "transcription": [
            {"text": t, "offsets": {"from": s * 1e3, "to": e * 1e3}} for t, s, e in ROWS
        ]
    },
    [{"text": t, "start": s, "duration": e - s} for t, s, e in ROWS],
]


@pytest.mark.parametrize("result", RESULTS)
def test_recognisers_results(cues, result):
    expected = [("Stir.", 1, 2.5, None), ("Bake.", 3, 4, None)]
    assert cues(result) == cues(json.dumps(result)) == cues(json.dumps(result), None) == expected


def test_segment_objects_with_open_and_backward_ends(cues):
    rows = [("A\ud83d", 1, None), ("B", 3, 2.9), ("C", 5, None)]
    found = cues(SimpleNamespace(text=t, start=s, end=e) for t, s, e in rows)
    assert [cue[:3] for cue in found] == [("A\ufffd", 1, 3), ("B", 3, 3), ("C", 5, 5)]


KEYS = st.sampled_from("segments text start end offsets from to timestamp duration speaker".split())
VALUES = st.recursive(
    st.none() | st.floats() | st.sampled_from([1, 10**400, "a", "1:02", "\ud83d"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner),
)


@given(st.dictionaries(KEYS, VALUES))
def test_any_json_gives_a_doc_or_our_error(blank, changes):
    text = json.dumps([{"text": "a", "start": 0} | changes])
    try:
        assert read(io.StringIO(text), blank, format="whisper").to_bytes()
    except CatsError as error:
        assert "record 1" in str(error)


def test_voices_and_names_of_cues(cues):
    text = f"WEBVTT\n\n{ONE}- <v Ann>Go.</v>\n- <v Bo>No.</v> It rains.\n\nthe last cue\n{TWO}End."
    said = [(cue[0], cue[3]) for cue in cues(text)]
    assert said == [("Go.", "Ann"), ("No.", "Bo"), ("It rains.", None), ("End.", None)]


@pytest.mark.parametrize(
    ("starts", "expected", "warning"),
    [
        ([0, 20, 40, 0, 20, 40], [0, 20, 40, 45, 65, 85], "start again after 0:45"),
        ([0, 20, 9000, 30, 40], [0, 20, 20, 30, 40], "out of order, first at 2:30:00"),
        ([0, 100, 200, 110, 210], [0, 100, 200, 200, 210], "out of order"),
        ([0, 20, 18, 30], [0, 20, 20, 30], None),
    ],
)
def test_speech_keeps_its_order_and_times_run_forward(cues, recwarn, starts, expected, warning):
    found = cues([{"text": f"Line {i}.", "start": s, "end": s + 5} for i, s in enumerate(starts)])
    assert [cue[:2] for cue in found] == [(f"Line {i}.", s) for i, s in enumerate(expected)]
    assert [warning in str(each.message) for each in recwarn] == [True] * bool(warning)


@pytest.mark.parametrize("unit", [1, 1000])
def test_the_rate_of_speech_tells_milliseconds(cues, unit):
    rows = [
        {"text": "So we stir it well.", "start": s * unit, "end": (s + 2) * unit} for s in (0, 3)
    ]
    table = "start\tend\ttext\n" + "".join("{start}\t{end}\t{text}\n".format(**r) for r in rows)
    for source in (rows, {"utterances": rows}, table):
        assert [cue[1:3] for cue in cues(source, None)] == [(0, 2), (3, 5)]


@pytest.mark.parametrize(
    ("pieces", "expected"),
    [
        (" We| owe| 2|,500| for| a| co|-op|.", "We owe 2,500 for a co-op."),
        ("We|owe|you|,|Ann|.", "We owe you, Ann."),
        ("我们|开始|吧|。|好", "我们开始吧。 好"),
    ],
)
def test_pieces_of_a_word_join(blank, pieces, expected):
    words = [
        {"word": w, "start": i / 2, "end": i / 2 + 0.4} for i, w in enumerate(pieces.split("|"))
    ]
    assert read({"words": words}, blank).text == expected


def test_amazon(cues):
    def item(content, start=None):
        times = {"start_time": start, "end_time": start} if start else {"type": "punctuation"}
        return {"alternatives": [{"content": content}], **times}

    turns = [
        {"start_time": "1.0", "speaker_label": "a"},
        {"start_time": "3.0", "speaker_label": "b"},
    ]
    results = {
        "transcripts": [{"transcript": "Stir it. Why so?"}],
        "speaker_labels": {"segments": turns},
        "items": [item("Stir", "1.0"), item("it", "2.0"), item("."), item("Why", "3.0")],
    }
    expected = [("Stir", 1, 1, "a"), ("it.", 2, 2, "a"), ("Why so?", 3, 3, "b")]
    assert cues({"results": results}) == expected
