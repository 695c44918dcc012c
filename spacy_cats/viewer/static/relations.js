// Shows an EDU's relation and marks its head. An EDU that is cut by a block has several parts.
const units = data.edus.map(() => []);
for (const part of main.querySelectorAll("[data-edu]")) units[part.dataset.edu]?.push(part);
const meanings = new Map(
  [...byId("legend").querySelectorAll("dt")].map((e) => [e.textContent, e.nextSibling.textContent]),
);
const showsUnits = () => byId("edus").checked && !correcting();
let lit = [];

function explain(number) {
  const [, , head, label, multinuclear, across] = data.edus[number];
  if (head === null) return "The central unit of the whole text. It has no head.";
  const [start, end] = data.edus[head];
  const words = characters.slice(start, Math.min(end, start + 90)).join("").replace(/\s+/g, " ");
  const meaning = meanings.get(label);
  const what = !meaning ? label : `${label}: ${multinuclear ? "" : "this "}${meaning}`;
  const where = across ? " (in another sentence, so less sure)" : "";
  return `${what}.\nHead${where}: “${words.trim()}${end > start + 90 ? "…" : ""}”`;
}

function showRelation(element) {
  const number = showsUnits() ? element?.closest("[data-edu]")?.dataset.edu : undefined;
  for (const part of lit) part.removeAttribute("class");
  const [own, head] = [units[number] ?? [], units[data.edus[number]?.[2]] ?? []];
  for (const part of own) part.className = "pointed";
  for (const part of head) part.className = "head";
  lit = [...own, ...head];
  byId("relation").textContent = own.length ? explain(number) : "";
}

function drawUnits() {
  for (const [first] of units) {
    if (showsUnits()) first?.setAttribute("tabindex", 0);
    else first?.removeAttribute("tabindex");
  }
  showRelation(null);
}

if (units.length) {
  main.addEventListener("mousemove", ({ target }) => lit[0] === target || showRelation(target));
  main.addEventListener("focusin", ({ target }) => showRelation(target));
  main.addEventListener("focusout", () => showRelation(null));
  main.addEventListener("mouseleave", () => showRelation(document.activeElement));
}
