import io
import random
import warnings

import pytest

from spacy_cats import read

WORDS = "we you stir the dough well and bake it for an hour 12 3.5 crème so then rest".split()


def hms(t):
    return f"{t // 3600 % 24:02}:{t // 60 % 60:02}:{t % 60:02}"


def ms(t):
    return f"{t // 60}:{t % 60:02}"


def aloud(t):
    parts = [(t // 60, "minute"), (t % 60, "second")]
    return ", ".join(f"{n} {unit}{'s' * (n != 1)}" for n, unit in parts if n) or "0 seconds"


LATE = 24 * 3600 - 25
# Each writes a cue from its start, its speaker, whether that one is new, and its speech.
NAMED = {
    "rev": lambda t, who, new, said: f"{who * new} ({hms(t)}):\n{said}\n",
    "descript": lambda t, who, new, said: f"[{hms(t)}] **{who}:** {said}\n",
    "descript, name first": lambda t, who, new, said: f"**{who}:** [{hms(t)}] {said}\n",
    "teams": lambda t, who, new, said: f"{who}   {ms(t)}\n{said}\n",
    "old teams": lambda t, who, new, said: (
        f"0:{t // 60}:{t % 60}.0 --> 0:{(t + 5) // 60}:{(t + 5) % 60}.900\n{who}\n{said}"
    ),
    "zoom": lambda t, who, new, said: f"[{who}] {hms(t + LATE)}\n{said}\n",
    "zoom, one line": lambda t, who, new, said: f"{hms(t + LATE)} {who}: {said}",
    "meet": lambda t, who, new, said: f"### {hms(t)}\n\n**{who}:** {said}\n",
    "word": lambda t, who, new, said: f"{hms(t)} {who}\n{said}",
    "name above": lambda t, who, new, said: f"{who}\n{ms(t)}\n{said}",
    "premiere": lambda t, who, new, said: f"{hms(t)}:00 - {hms(t + 5)}:12\n{who}\n{said}\n",
    "brackets": lambda t, who, new, said: f"[{hms(t)}] [{who}] {said}",
    "name first": lambda t, who, new, said: f"{who} {ms(t)} {said}",
    "fathom": lambda t, who, new, said: f"@{ms(t)} - {who}\n{said}\n",
}
UNNAMED = {
    "whisper": lambda t, who, new, said: f"[{ms(t)}.000 --> {ms(t + 5)}.000]  {said}",
    "faster-whisper": lambda t, who, new, said: f"[{t}.00s -> {t + 5}.00s]  {said}",
    "sbv": lambda t, who, new, said: f"{hms(t)[1:]}.000,{hms(t + 5)[1:]}.000\n{said}\n",
    "panel": lambda t, who, new, said: f"{ms(t)}\n{said}",
    "panel, labels": lambda t, who, new, said: f"{ms(t)}\n{aloud(t)}\n{said}",
    "panel, joined": lambda t, who, new, said: f"{ms(t)}{aloud(t)}{said}",
    "panel, German": lambda t, who, new, said: (
        f"{ms(t)}\n{t // 60} Minuten, {t % 60} Sekunden\n{said}"
    ),
    "lines": lambda t, who, new, said: f"{ms(t)} {said}",
    "clock": lambda t, who, new, said: f"{hms(t + 14 * 3600)} {said}",
    "srt": lambda t, who, new, said: f"{t}\n{hms(t)},000 --> {hms(t + 5)},000\n{said}\n",
}


def cues_of(doc):
    group = doc.spans["cats_cues"]
    return list(
        zip((c.text for c in group), *map(group.attrs.get, ("starts", "speakers")), strict=True)
    )


@pytest.mark.parametrize("layout", NAMED | UNNAMED)
def test_every_word_time_and_name_comes_out_once_and_in_order(blank, write, layout):
    for seed in range(8):
        rng, expected, written, t, last = random.Random(seed), [], [], 0, None
        for _ in range(rng.randint(6, 30)):
            words = ["We", *rng.choices(WORDS, k=rng.randint(6, 20))]
            who = rng.choice(["Ann Lee", "Bo", "Speaker 3"])
            gaps = rng.choices([" ", "  ", "\n", " [music] "], [20, 1, 1, 1], k=len(words))
            said = "".join(map("".join, zip(words, gaps, strict=True))) + "now."
            written.append((NAMED | UNNAMED)[layout](t, who, who != last, said))
            expected.append((" ".join(words) + " now.", t, who if layout in NAMED else None))
            t, last = t + rng.randint(6, 15), who
        text = "\n".join(written).replace("\n", rng.choice(["\n", "\r\n", " \n"]))
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            assert cues_of(read(write("talk.txt", text), blank)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "10:00:01 INFO We are starting the main service\n10:00:04 WARN The disk is nearly full\n"
        "10:00:09 INFO The backup has finished at last",
        "[00:00:01] GET /a/b 200 from 10.0.0.1\n[00:00:03] GET /c 404 from 10.0.0.2\n"
        "[00:00:04] POST /d 200 from 10.0.0.1",
        "14:00:01 Started the nightly backup of the database.\n14:00:05 Copied the tables to the "
        "second disk.\n14:00:09 Finished the backup with no errors.",
        "09:00 Doors open, and we serve you coffee in the hall.\n09:30 Ann Lee: How we bake bread "
        "at home.\n10:00 Bo Li: What you can do with old dough.\n10:30 We all go out for a walk.",
        "[00:00:01] Fetching the sources from the server\n[00:00:04] Compiling the module with "
        "care\n[00:00:09] Linking the binary against its libraries",
        "9:00 AM - 9:30 AM Doors open\n9:30 AM - 10:00 AM Our bread\n10:00 AM - 10:30 AM Your turn",
        "".join(
            f"3:{n} And we went down to the river, and you came after us.\n" for n in range(10, 30)
        ),
        "Job 1:21\nWe came with nothing.\nJob 5:17\nYou are happy.\nJob 19:25\nI know it is so.",
        "0:00 Intro\n2:15 Why we bake\n7:40 Your first loaf\n12:05 What went wrong?",
        "Subtitles look so. " * 30 + "\n00:00:01,000 --> 00:00:02,000\nHello.\nThat is all.",
        "We met at 10:30 and left at 11:45.\nYou came at 12:15.\nThey came at 12:20",
    ],
)
def test_logs_timetables_and_verses_stay_text(blank, write, text):
    assert read(write("notes.txt", text), blank).text == text


def read_lines(blank, text):
    return read(io.StringIO(text), blank, format="transcript")


def test_times_inside_a_paragraph_count(blank):
    text = "Ann: [00:00:00] We mix and (00:10) stir.\nBo: Why?\nAnn: So [00:00:20] it rises."
    doc = read_lines(blank, text)
    assert doc.text == "We mix and stir.\nWhy?\nSo it rises."
    assert [cue[1] for cue in cues_of(doc)] == [0, 10, 10, 10, 20]


def test_the_speakers_of_a_long_cue_share_its_time(blank):
    text = "00:00:00\nAnn: We mix it.\nBo: Why?\n00:01:00\nAnn: So.\nBo: Good."
    assert [cue[1] for cue in cues_of(read_lines(blank, text))] == [0, 45, 60, 60]


@pytest.mark.parametrize("times", ["12:59:50|01:00:00", "11:59:50 PM|12:00:00 AM"])
def test_a_clock_of_twelve_hours(blank, times):
    text = "".join(f"[{time}] We stir it.\n" for time in times.split("|"))
    assert [cue[1] for cue in cues_of(read_lines(blank, text))] == [0, 10]


def test_a_title_stays_and_a_programs_notices_go(blank):
    text = "Bread\nDetected language: en\nAnn Lee started transcription\nAnn Lee 0:03\nWe stir."
    assert read_lines(blank, text).text == "Bread\nWe stir."


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("0:00\nWe mix.\n0:05\nWe stir.\nYes [0:37] so.\n0:09\nWe bake.", "left in the speech"),
        ("".join(f"0:0{i} {'We stir it. ' * 9}\n" for i in range(4)), "1620 words a minute"),
    ],
)
def test_what_cannot_be_right_is_named(blank, write, text, warning):
    with pytest.warns(UserWarning, match=f"talk.txt: .*{warning}"):
        read(write("talk.txt", text), blank, format="transcript")


@pytest.mark.parametrize("date", ["June 3, 2026, 4:00PM", "June 3, 2026, 16:00"])
def test_the_date_of_a_meeting_is_no_cue(blank, write, date):
    turns = "Ann Lee 0:03\nWe stir it.\nbo92 0:05\nWhy?\nAnn Lee 0:07\nYou will see."
    expected = [("We stir it.", 3, "Ann Lee"), ("Why?", 5, "bo92"), ("You will see.", 7, "Ann Lee")]
    found = cues_of(read(write("a.txt", f"{date}\n{turns}"), blank))
    assert found == [(date, 0, None), *expected]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0:00 We meet at\n10:30 or so.\n0:05 Good.", "We meet at 10:30 or so. Good."),
        ("0:011 secondso we stir\n1:001 minutesit down", "so we stir sit down"),
        ('"start"\t"text"\t\n"0"\t"Say ""go""."\t', 'Say "go".'),
    ],
)
def test_speech_beside_a_time_stays_whole(blank, text, expected):
    assert read_lines(blank, text).text == expected
