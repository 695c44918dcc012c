"""The shipped model on what is no encyclopaedia. Each text has one topic and two paragraphs."""

from itertools import permutations

import pytest

TEXTS = {
    "news": [
        "The city council voted on Tuesday to close the old bridge to cars. Engineers found "
        "cracks in two of its piers last month. Repairs are expected to cost twelve million.",
        "The mayor said the bridge would stay open to cyclists and walkers. Shop owners on the "
        "east bank fear that the closure will cost them customers. The council will review the "
        "decision in June.",
    ],
    "recipe": [
        "Heat the oil in a large pan and fry the onions until soft. Add the garlic and cook for "
        "one more minute. Stir in the tomatoes and a pinch of salt.",
        "Let the sauce simmer for twenty minutes. Meanwhile, boil the pasta in salted water. "
        "Drain it, toss it with the sauce and serve with grated cheese.",
    ],
    "manual": [
        "Unplug the printer before you open the cover. Press the green lever to release the "
        "empty cartridge. Take the new cartridge out of its bag and remove the tape.",
        "Slide the cartridge into the slot until it clicks. Close the cover and plug the printer "
        "back in. The printer will then print a test page.",
    ],
    "sport": [
        "United came from behind to win 2-1 on Saturday. The visitors took the lead after ten "
        "minutes with a header from a corner. The home side equalised from the penalty spot.",
        "The winning goal came in the last minute of the match. The manager praised his players "
        "for their patience. The result lifts the team to third in the league.",
    ],
}


@pytest.mark.parametrize("gap", [" ", "\n\n"])
@pytest.mark.parametrize("count", [1, 2])
def test_cuts_fall_between_texts_and_never_inside(topics, gap, count):
    for parts in permutations(map(gap.join, TEXTS.values()), count):
        assert tuple(span.text.strip() for span in topics(gap.join(parts))._.segments) == parts
