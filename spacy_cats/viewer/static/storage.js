// Keeps the corrections in the browser, under a hash of the text, or warns that it cannot.
// A page that was made from a download keeps its own, so that no older work hides that download.
const storageKey = `spacy-cats:${data.id}${data.corrected}`;
const KEPT_STEPS = 20; // of Undo, so that a reload after Reset loses nothing
let forgotten = 0; // the steps of `past` that came before Forget
let stored = null;

// Places are characters, since another page of the same text may have other sentences.
const pack = (step) => ({
  code: step.view?.code,
  edits: [...step.edits].map(([i, titles]) => [data.offsets[i], titles]),
});
const unpack = ({ code, edits }) => ({
  view: code && ([data.own, ...data.positions].find((each) => each.code === code) ?? data.own),
  edits: new Map(edits.map(([offset, titles]) => [sentenceAt(offset), titles])),
});

function work() {
  forgotten = Math.min(forgotten, past.length);
  const steps = [...past.slice(forgotten).slice(-KEPT_STEPS), { view, edits }];
  return steps.some((step) => isEdited(step.edits)) ? JSON.stringify(steps.map(pack)) : null;
}

function keep() {
  const now = work();
  try {
    if (now && now !== stored) localStorage.setItem(storageKey, now);
    if (!now && stored) localStorage.removeItem(storageKey);
    stored = now;
  } catch {
    // A private window, a notebook's frame or a full store: `stored` stays behind.
  }
  const where = isEdited(edits) ? "Corrections are kept" : "Undo is kept";
  const words = now === stored ? `${where} in this browser.` : "Not kept here: download your work.";
  byId("kept").hidden = !now;
  byId("forget").hidden = !stored;
  if (byId("kept").firstChild.textContent !== words) byId("kept").firstChild.textContent = words;
}

function recall() {
  try {
    stored = localStorage.getItem(storageKey);
    past = stored ? JSON.parse(stored).map(unpack) : [{ view, edits: new Map(given) }];
    ({ view, edits } = past.pop());
    forgotten = 0;
    stored &&= work();
  } catch {
    stored = null;
  }
}

// A download is no reason to stay quiet: the page cannot tell whether it was saved.
addEventListener("beforeunload", (event) => {
  if (work() !== stored) event.preventDefault();
});
