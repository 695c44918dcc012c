// A transcript's chapters, written as outlines/chapter_formats.py writes them.
function chapters() {
  let top = Infinity; // a section that stands under no other is a chapter, whatever its level
  const found = sections().flatMap(({ start, titles: [[level, title]] }) =>
    level === (top = Math.min(top, level)) ? [[start, named(title, start)]] : [],
  );
  return found.map(([start, title], i) => {
    const end = found[i + 1]?.[0] ?? sentences.length;
    const text = characters.slice(data.offsets[start], data.offsets[end]).join("").trim();
    return { start: data.times[start], end: data.times[end], title, text };
  });
}

// The chapters by YouTube's rules, and what had to change for that, or cannot be helped.
function forYouTube() {
  const isShort = ({ start, end }) => Math.floor(end) - Math.floor(start) < 10;
  const [kept, short] = [[], []];
  for (const chapter of chapters()) {
    const joined = kept.length && isShort(kept.at(-1)) ? kept.pop() : null;
    if (joined) short.push(joined);
    kept.push({ ...chapter, start: kept.length ? (joined ?? chapter).start : 0 });
  }
  if (kept.length > 1 && isShort(kept.at(-1))) short.push(kept.pop());
  const names = short.map(({ title }) => `“${title}”`).join(", ");
  const notes = [
    names && `YouTube takes no chapter under 10 seconds, so the list leaves out ${names}.`,
    kept.length < 3 &&
      `YouTube ignores a list of fewer than three chapters, and this has ${kept.length}.`,
  ];
  return [kept, notes.filter(Boolean).join(" ")];
}

const milliseconds = (time) => Math.round(time * 1000);
const padded = (n, width = 2) => String(Math.floor(n)).padStart(width, "0");
const timestamp = (ms) =>
  `${padded(ms / 36e5)}:${padded((ms / 6e4) % 60)}:${padded((ms / 1e3) % 60)}.${padded(ms % 1e3, 3)}`;
const lines = (all, write) => all.map(write).join("");

// For each format: the end of its file's name, and its text.
const FORMATS = {
  youtube: [
    "youtube.txt",
    (all) =>
      lines(all, ({ start, title }) => {
        const time = timestamp(Math.floor(start) * 1000).replace(/^(00:)?0?|\.000$/g, "");
        return `${time} ${title}\n`;
      }),
  ],
  vtt: [
    "chapters.vtt",
    (all) =>
      "WEBVTT\n" +
      lines(all, ({ start, end, title }, i) => {
        const text = title.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
        return `\n${i + 1}\n${[start, end].map(milliseconds).map(timestamp).join(" --> ")}\n${text}\n`;
      }),
  ],
  json: ["chapters.json", (all) => JSON.stringify(all) + "\n"],
  podcast: [
    "podcast.json",
    (all) => {
      const chapters = all.map(({ start, end, title }) => ({
        startTime: milliseconds(start) / 1000,
        endTime: milliseconds(end) / 1000,
        title,
      }));
      return JSON.stringify({ version: "1.2.0", chapters }, null, 2) + "\n";
    },
  ],
  ffmetadata: [
    "ffmetadata.txt",
    (all) =>
      ";FFMETADATA1\n" +
      lines(all, ({ start, end, title }) => {
        const times = `TIMEBASE=1/1000\nSTART=${milliseconds(start)}\nEND=${milliseconds(end)}`;
        const value = title.replace(/[=;#\\]/g, "\\$&").replace(/\\$/, "\\ ");
        return `\n[CHAPTER]\n${times}\ntitle=${value}\n`;
      }),
  ],
};
