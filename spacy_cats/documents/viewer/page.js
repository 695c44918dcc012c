"use strict";
const main = document.querySelector("main");
const plot = document.getElementById("plot");
const slider = document.getElementById("threshold");
const sentences = [...main.querySelectorAll(".sentence")];
const scores = sentences.map((sentence) => Number(sentence.dataset.score));
const terms = sentences.map((sentence) => sentence.dataset.terms.split(" ").filter(Boolean));
const blank = main.querySelector("section").cloneNode(true);
blank.querySelector(".text").replaceChildren();

function tally(words) {
  const counts = new Map();
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  return counts;
}
const overall = tally(terms.flat());

// The same choice as keywords.py makes.
function keywords(start, end) {
  const weight = ([term, n]) => (Math.log1p(n) * n) / (overall.get(term) + 1);
  const ranked = [...tally(terms.slice(start, end).flat())].sort((a, b) => weight(b) - weight(a));
  const stems = new Map();
  for (const [term] of ranked) {
    const stem = [...term].slice(0, 5).join("").replace(/s$/, "");
    if (!stems.has(stem)) stems.set(stem, term);
  }
  return [...stems.values()].slice(0, 4);
}

function shape(name, attributes) {
  const element = document.createElementNS(plot.namespaceURI, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return plot.appendChild(element);
}
plot.setAttribute("viewBox", `0 0 ${sentences.length} 1`);
const bars = scores.map((score, i) => {
  const height = Math.max(score, 0.02);
  return shape("rect", { x: i + 0.1, y: 1 - height, width: 0.8, height });
});
const line = shape("line", { x1: 0, x2: sentences.length });

function showCuts() {
  const threshold = Number(slider.value);
  line.setAttribute("y1", 1 - threshold);
  line.setAttribute("y2", 1 - threshold);
  bars.forEach((bar, i) => bar.classList.toggle("cut", !sentences[i].previousSibling));
  const count = main.children.length;
  document.getElementById("summary").value =
    `${threshold.toFixed(2)}: ${count} segment${count === 1 ? "" : "s"}`;
}

function cut() {
  const threshold = Number(slider.value);
  const starts = [...scores.keys()].filter((i) => !i || scores[i] === 1 || scores[i] > threshold);
  const sections = document.createDocumentFragment();
  starts.forEach((start, i) => {
    const end = starts[i + 1] ?? sentences.length;
    const section = sections.appendChild(blank.cloneNode(true));
    section.querySelector("h2 b").textContent = i + 1;
    section.querySelector("h2 bdi").textContent = keywords(start, end).join(", ");
    const text = section.querySelector(".text");
    for (const sentence of sentences.slice(start, end)) text.append(sentence);
  });
  main.replaceChildren(sections);
  showCuts();
}

slider.addEventListener("input", cut);
plot.addEventListener("click", (event) => {
  const box = plot.getBoundingClientRect();
  sentences[Math.floor(((event.clientX - box.left) / box.width) * sentences.length)]?.scrollIntoView();
});
showCuts();
