// The page's own file: one line in the `sections` layout, which readers/downloads.py reads too.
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

// Of titles that stand together, the last has the text.
function record() {
  const entries = sections().flatMap(({ start, body, end, titles }) =>
    titles.map(([level, title], n) => ({
      title: named(title, start),
      level,
      ...(data.times && { start: data.times[start] }),
      start_char: data.offsets[start],
      ...(!n && body > start && { heading: true }),
      ...((n < titles.length - 1 || body === end) && { bare: true }),
      text: n === titles.length - 1 ? prose(body, end) : "",
    })),
  );
  const [title, source] = [document.title, data.source];
  return JSON.stringify({ id: `${title}-${data.id}`, title, sections: entries, source }) + "\n";
}

// The sentence at which each section starts, found by its words. Null if one is not in this text.
function findByWords(entries) {
  const squeeze = (text) => text.replace(/\s+/g, "");
  const parts = sentences.map((each) => (each.matches(".block") ? "" : squeeze(each.textContent)));
  const all = parts.join("");
  const holders = parts.flatMap((part, i) => Array(part.length).fill(i));
  let [read, next] = [0, 0];
  const starts = [];
  for (const { title, level, text } of entries) {
    const words = squeeze(text);
    const at = all.indexOf(words.slice(0, 200), read);
    if (at < 0) return null;
    const first = holders[at] ?? sentences.length - 1;
    const isHeading = (each, i) => i >= next && each.dataset.title === title;
    const heading = sentences.findIndex(isHeading);
    const headed = heading >= 0 && heading <= first;
    const above = entries[starts.length - 1];
    const opensWithIt = above && !above.text && above.level < level;
    starts.push(headed ? heading : opensWithIt ? starts.at(-1) : words ? first : null);
    read = at + (all.startsWith(words, at) ? words.length : 200);
    if (headed && !words) read = parts.slice(0, heading + 1).join("").length;
    next = words ? (holders[read - 1] ?? first) + 1 : headed ? heading + 1 : next;
  }
  // A title with neither text nor a heading opens with the section after it.
  const known = (i) => starts.slice(i).find((start) => start !== null) ?? sentences.length - 1;
  return starts.map((_, i) => i && known(i));
}

// The edits that make the page show a line of this file, or null if none is of this text.
function editsFrom(file) {
  for (const line of file.split("\n").filter((each) => each.trim())) {
    const { sections: entries, source } = JSON.parse(line);
    const starts =
      source?.text === data.source.text
        ? entries.map((entry) => sentenceAt(entry.start_char))
        : findByWords(entries);
    if (starts?.[0] !== 0 || starts.includes(-1)) continue;
    const found = new Map([...proposed().keys(), ...starts].map((start) => [start, []]));
    entries.forEach(({ level, title }, i) =>
      found.get(starts[i]).push([Math.min(Math.max(level | 0, 1), 99), String(title ?? "")]),
    );
    return found;
  }
  return null;
}
