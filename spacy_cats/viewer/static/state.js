// What is shown: one of the cuts that Python worked out, with the reader's corrections on top.
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const main = document.querySelector("main");
const sentences = [...main.querySelectorAll(".sentence")];
const turns = sentences.map(({ previousElementSibling: e }) => (e?.matches(".turn") ? e : null));
const clock = (i) => turns[i]?.firstChild.textContent ?? "";
const characters = [...data.source.text]; // as Python counts them
const plural = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;

let view = data.own;
const proposed = () => new Map(data.lists[view.list].map((id) => data.cuts[id]));
// A page that was made from a download starts with that download's corrections.
const given = data.corrected ? proposed() : new Map();
// From a sentence's number to the [level, title] pairs that open there. None means no cut.
let edits = new Map(given);
// What Undo goes back to. Only a step that moved the slider has a `view`.
let past = [];

const isEdited = (some) => JSON.stringify([...some]) !== JSON.stringify([...given]);

function remember(more = {}) {
  past.push({ edits: new Map(edits), ...more });
}

// A section that starts at a heading shows its first title in that line's place.
function sections() {
  const cuts = [...new Map([...proposed(), ...edits])].filter(([, titles]) => titles.length);
  cuts.sort(([a], [b]) => a - b);
  return cuts.map(([start, titles], i) => ({
    start,
    titles,
    body: start + ("title" in sentences[start].dataset),
    end: cuts[i + 1]?.[0] ?? sentences.length,
  }));
}

function countCorrections() {
  const before = proposed();
  return [...edits].filter(
    ([i, titles]) => JSON.stringify(titles) !== JSON.stringify(before.get(i) ?? []),
  ).length;
}

// A title as it is shown and written. An empty one gives way to the section's first words.
function named(title, start) {
  const tidy = (text) => text.trim().replace(/\s+/g, " ");
  if (tidy(title)) return tidy(title);
  const words = tidy(sentences[start].textContent);
  const opening = words.match(/^.{1,40}(?= |$)|^.{0,40}/u)[0];
  return opening === words ? words : `${opening}…`;
}

// The sentence that holds this character.
const sentenceAt = (offset) =>
  Math.min(data.offsets.findLastIndex((start) => start <= offset), sentences.length - 1);
