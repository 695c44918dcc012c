// The header's controls, and the start of the page.
const slider = byId("threshold");
const plural = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;
let downloaded = "";

// With no threshold in use, the slider waits at the one that gives most nearly the same count.
function nearestThreshold() {
  const gaps = data.positions.map(({ list }) =>
    Math.abs(data.lists[list].length - data.lists[view.list].length),
  );
  return data.positions[gaps.indexOf(Math.min(...gaps))]?.threshold;
}

function drawControls() {
  const corrections = countCorrections();
  const setting = data.positions.length ? `${view.threshold ?? "not in use"}: ` : "";
  const after = corrections ? `, after ${plural(corrections, "correction")}` : "";
  slider.value = view.threshold ?? nearestThreshold();
  slider.classList.toggle("unused", view.threshold === null);
  slider.ariaValueText = byId("summary").value =
    setting + plural(main.children.length, "segment") + after;
  byId("setting").textContent = view.code + (corrections ? "  # without your corrections" : "");
  byId("undo").disabled = !past.length;
  byId("reset").disabled = view.code === data.own.code && !edits.size;
}

function drawAround() {
  drawOutline();
  drawPlot();
  drawControls();
  showPlace();
}

function draw() {
  drawSections();
  drawAround();
}

function restore(state, button) {
  [view, edits] = state;
  keepPlace(draw);
  if (button.disabled) byId("download").focus();
}

const toggle = (button, state) => (button[state] = button[state] !== "true");
const closeOutline = () => (byId("contents").ariaExpanded = false);

slider.oninput = () => {
  view = data.positions[Math.round(slider.value * (data.positions.length - 1))];
  keepPlace(draw);
};
byId("undo").onclick = () => restore(past.pop(), byId("undo"));
byId("reset").onclick = () => {
  remember();
  restore([data.own, new Map()], byId("reset"));
};
byId("tune").onclick = () => keepPlace(() => toggle(byId("tune"), "ariaExpanded"));
byId("correct").onclick = () =>
  keepPlace(() => {
    toggle(byId("correct"), "ariaPressed");
    closeOutline();
    draw();
  });
byId("contents").onclick = () => {
  toggle(byId("contents"), "ariaExpanded");
  revealInOutline();
  outline.querySelector("[aria-current]")?.focus();
};
byId("download").onclick = () => {
  downloaded = record();
  const href = URL.createObjectURL(new Blob([downloaded], { type: "application/jsonl" }));
  Object.assign(document.createElement("a"), { href, download: `${document.title}.jsonl` }).click();
};

// In a notebook's frame, the browser would follow a link to the notebook's own address.
addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  closeOutline();
  location.hash = link.getAttribute("href");
  followLink();
});
addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  byId(byId("contents").ariaExpanded === "true" ? "contents" : "correct").focus();
  closeOutline();
});
addEventListener("beforeunload", (event) => {
  if (countCorrections() && record() !== downloaded) event.preventDefault();
});
addEventListener("hashchange", followLink);
addEventListener("scroll", showPlace);

const measure = () => document.documentElement.style.setProperty("--header", `${headerHeight()}px`);
new ResizeObserver(measure).observe(byId("top"));
document.body.classList.add("live");
byId("tune").ariaExpanded = matchMedia("(min-width: 45rem) and (min-height: 36rem)").matches;
draw();
measure();
followLink();
