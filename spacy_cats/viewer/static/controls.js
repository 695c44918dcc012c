// The header's controls, and the start of the page.
const slider = byId("threshold");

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
  const count = sections().filter(({ body, end }) => body < end || end === sentences.length).length;
  const shown = data.times ? plural(chapters().length, "chapter") : plural(count, "segment");
  slider.ariaValueText = byId("summary").value = setting + shown + after;
  byId("setting").textContent = view.code + (corrections ? "  # without your corrections" : "");
  byId("undo").disabled = !past.length;
  byId("reset").disabled = view.code === data.own.code && !isEdited(edits);
  keep();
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

function change(step, button) {
  ({ edits, view = view } = step);
  keepPlace(draw);
  if (button && (button.disabled || !button.offsetParent)) byId("correct").focus();
}

function reset(button) {
  remember({ view });
  change({ view: data.own, edits: new Map(given) }, button);
}

const toggle = (button, state) => (button[state] = button[state] !== "true");
const roomy = matchMedia("(min-width: 45rem) and (min-height: 36rem)");

slider.oninput = () =>
  change({ edits, view: data.positions[Math.round(slider.value * (data.positions.length - 1))] });
byId("undo").onclick = () => change(past.pop(), byId("undo"));
byId("reset").onclick = () => reset(byId("reset"));
byId("forget").onclick = () => {
  forgotten = past.length + 1;
  reset(byId("forget"));
  say("The corrections are forgotten. Undo brings them back while this page is open.");
};
byId("tune").onclick = () => keepPlace(() => toggle(byId("tune"), "ariaExpanded"));
byId("correct").onclick = () => {
  keepPlace(() => {
    if (toggle(byId("correct"), "ariaPressed") && !roomy.matches) byId("tune").ariaExpanded = false;
    closeOutline();
    draw();
    drawUnits();
  });
  focusHere();
};
byId("contents").onclick = () => {
  toggle(byId("contents"), "ariaExpanded");
  revealInOutline();
  outline.querySelector("[aria-current]")?.focus();
};
for (const id of ["edus", "connectives"]) {
  byId(id).onchange = () => {
    main.classList.toggle(`no-${id}`, !byId(id).checked);
    drawUnits();
  };
}

// In a notebook's frame, the browser would follow a link to the notebook's own address.
addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  location.hash = link.getAttribute("href");
  followLink();
});
addEventListener("keydown", ({ key, target }) => {
  if (key !== "Escape" || document.querySelector(":popover-open, dialog[open]")) return;
  const listing = byId("contents").ariaExpanded === "true";
  if (target.closest(".bar") && !listing) return focusHere();
  byId(listing ? "contents" : "correct").focus({ preventScroll: true });
  closeOutline();
});
addEventListener("storage", ({ key }) => {
  if (key !== storageKey) return;
  recall();
  keepPlace(draw);
});
addEventListener("hashchange", followLink);
addEventListener("scroll", showPlace);

const measure = () => document.documentElement.style.setProperty("--header", `${headerHeight()}px`);
new ResizeObserver(measure).observe(byId("top"));
document.body.classList.add("live");
byId("tune").ariaExpanded = roomy.matches;
recall();
draw();
drawUnits();
measure();
followLink();
