// How work leaves the page and comes back: the clipboard, downloads, and loading one.
let noteTimer;

function say(words) {
  byId("note").textContent = words;
  clearTimeout(noteTimer);
  noteTimer = setTimeout(() => (byId("note").textContent = ""), 3000 + 80 * words.length);
}

function save(text, ending) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  const download = `${document.title}.${ending}`;
  Object.assign(document.createElement("a"), { href, download }).click();
}

byId("download").onclick = () => save(record(), "jsonl");

byId("copy").onclick = async () => {
  const [kept, why] = forYouTube();
  const list = FORMATS.youtube[1](kept);
  try {
    await navigator.clipboard.writeText(list);
    say(`Copied ${plural(kept.length, "chapter")}. ${why}`);
  } catch {
    say(why);
    byId("manual").showModal();
    Object.assign(byId("manual").querySelector("textarea"), { value: list }).select();
  }
};

byId("more").onclick = () => {
  byId("menu").style.setProperty("--menu", `${byId("more").getBoundingClientRect().bottom + 4}px`);
};
byId("menu").onclick = ({ target }) => {
  if (target.matches("button")) byId("menu").hidePopover();
  if (target.id === "load") byId("file").click();
  if (!target.dataset.format) return;
  const [ending, write] = FORMATS[target.dataset.format];
  const [found, why] = target.dataset.format === "youtube" ? forYouTube() : [chapters(), ""];
  say(why);
  save(write(found), ending);
};

byId("file").onchange = async ({ target }) => {
  const [file] = target.files;
  if (!file) return;
  let found;
  try {
    found = editsFrom(await file.text());
  } catch {
    return say(`${file.name} was not loaded: it is no file from this page's Download button.`);
  } finally {
    target.value = "";
  }
  if (!found) return say(`${file.name} was not loaded: it has the corrections of another text.`);
  remember();
  change({ edits: found });
  say(`Loaded ${file.name}. Undo takes that back.`);
};
