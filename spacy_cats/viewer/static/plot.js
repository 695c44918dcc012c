// The plot of scores: one unit across for each sentence, and one unit high.
const plot = byId("plot");
const bar = (i, least) => `M${i + 0.5} 1V${1 - Math.max(data.scores[i], least)}`;
let pointed = null;

plot.setAttribute("viewBox", `0 0 ${sentences.length} 1`);
plot.style.setProperty("--count", sentences.length);
plot.ariaValueMax = sentences.length;
byId("scores").setAttribute("d", data.scores.map((_, i) => bar(i, 0.02)).join(""));

function drawPlot() {
  byId("cuts").setAttribute(
    "d",
    sections()
      .map(({ start }) => bar(start, 0.12))
      .join(""),
  );
  // Chapters are not simply the bars above a line.
  const level = data.times || view.threshold === null ? null : 1 - view.threshold;
  byId("line").setAttribute("d", level === null ? "" : `M0 ${level}H${sentences.length}`);
}

function describe(i) {
  const words = sentences[i].textContent.trim().slice(0, 200);
  return `${clock(i) || `Sentence ${i + 1}`}, score ${data.scores[i].toFixed(2)}: ${words}`;
}

function point(i) {
  Object.assign(byId("readout"), {
    hidden: i === null,
    textContent: i === null ? "" : describe(i),
  });
  byId("pointer").setAttribute("d", i === null ? "" : `M${i + 0.5} 0V1`);
}

function choose(i) {
  const chosen = Math.min(Math.max(i, 0), sentences.length - 1);
  Object.assign(plot, { ariaValueNow: chosen + 1, ariaValueText: describe(chosen) });
  point(chosen);
  goTo(chosen, { mark: true, focus: false });
}

// Where bars are thinner than a pointer can tell apart, the tallest nearby is meant.
function under({ clientX, pointerType }) {
  const { left, width } = plot.getBoundingClientRect();
  const density = sentences.length / width;
  const at = Math.min(Math.max(Math.floor((clientX - left) * density), 0), sentences.length - 1);
  const reach = Math.floor((pointerType === "touch" ? 8 : 3) * density);
  const first = Math.max(at - reach, 0);
  const near = data.scores.slice(first, at + reach + 1);
  return first + near.indexOf(Math.max(...near));
}

plot.ariaValueNow = 1;
plot.onpointermove = plot.onpointerdown = (event) => point((pointed = under(event)));
plot.onpointerleave = plot.onblur = () => point(null);
// A click's own position is rounded to a whole pixel, and the pointer's is not.
plot.onclick = () => choose(pointed ?? here());
plot.onkeydown = (event) => {
  const chosen = here();
  if (event.key === "Enter") return goTo(chosen, { mark: true });
  const cuts = sections().map(({ start }) => start);
  const next = {
    ArrowLeft: chosen - 1,
    ArrowRight: chosen + 1,
    ArrowUp: cuts.findLast((cut) => cut < chosen) ?? 0,
    ArrowDown: cuts.find((cut) => cut > chosen) ?? chosen,
    Home: 0,
    End: Infinity,
  }[event.key];
  if (next === undefined) return;
  event.preventDefault();
  choose(next);
};
