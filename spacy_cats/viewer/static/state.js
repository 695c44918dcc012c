// What is shown: one of the cuts that Python worked out, with the reader's corrections on top.
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const main = document.querySelector("main");
const sentences = [...main.querySelectorAll(".sentence")];
const turns = sentences.map(({ previousElementSibling: e }) => (e?.matches(".turn") ? e : null));
const clock = (i) => turns[i]?.firstChild.textContent ?? "";

let view = data.own;
// From a sentence's number to the [level, title] pairs that open there. None means no cut.
let edits = new Map();
const past = [];

const proposed = () => new Map(data.lists[view.list].map((id) => data.cuts[id]));

function sections() {
  const cuts = [...new Map([...proposed(), ...edits])].filter(([, titles]) => titles.length);
  cuts.sort(([a], [b]) => a - b);
  return cuts.map(([start, titles], i) => ({
    start,
    titles,
    end: cuts[i + 1]?.[0] ?? sentences.length,
  }));
}

function countCorrections() {
  const before = proposed();
  return [...edits].filter(
    ([i, titles]) => JSON.stringify(titles) !== JSON.stringify(before.get(i) ?? []),
  ).length;
}

function remember() {
  past.push([view, new Map(edits)]);
}

// The headings at a section's start that its titles already show.
function titleLines({ start, end, titles }) {
  let i = start;
  while (i < end && titles.some(([, title]) => title === sentences[i].dataset.title)) i++;
  return i - start;
}

function prose(start, end) {
  const parts = sentences.slice(start, end).map((sentence, i) => {
    if (sentence.matches(".block")) return "\n\n";
    return (turns[start + i]?.matches(".new") ? "\n\n" : "") + sentence.textContent;
  });
  const paragraphs = parts.join("").split(/\n\s*\n/);
  return paragraphs
    .map((paragraph) => paragraph.trim())
    .filter(Boolean)
    .join("\n\n");
}

// One line in the `sections` layout. Of titles that stand together, the last has the text.
function record() {
  const entries = sections().flatMap((section) =>
    section.titles.map(([level, title], i) => ({
      title: title.trim(),
      level,
      ...(turns[section.start] && {
        start: parseFloat(turns[section.start].firstChild.dateTime.slice(2)),
      }),
      text:
        i === section.titles.length - 1
          ? prose(section.start + titleLines(section), section.end)
          : "",
    })),
  );
  return JSON.stringify({ id: document.title, title: document.title, sections: entries }) + "\n";
}
