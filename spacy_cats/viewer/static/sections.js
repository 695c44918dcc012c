// Draws the sections and the outline, and takes the reader's corrections.
const stamp = (id) => byId(id).content.firstElementChild.cloneNode(true);
const correcting = () => byId("correct").ariaPressed === "true";

function drawSections() {
  const all = document.createDocumentFragment();
  for (const section of sections()) {
    const { start, body, end, titles } = section;
    const element = all.appendChild(stamp("section"));
    element.id = `s${start + 1}`;
    element.firstChild.append(
      ...titles.map((_, n) => (correcting() ? editor : heading)(section, n)),
    );
    for (let i = start; i < end; i++) {
      element.lastChild.append(turns[i] ?? "", sentences[i]);
      sentences[i].classList.toggle("titled", i < body);
      const cuttable = correcting() && i > start;
      sentences[i].role = cuttable ? "button" : null;
      sentences[i].title = cuttable ? "Start a section here" : "";
      if (cuttable) sentences[i].tabIndex = 0;
      else sentences[i].removeAttribute("tabindex");
    }
  }
  main.replaceChildren(all);
}

function heading({ start, titles }, n) {
  const [level, title] = titles[n];
  const element = stamp("title");
  element.ariaLevel = level + 1;
  element.style.setProperty("--level", level);
  Object.assign(element.firstChild, { href: `#s${start + 1}`, textContent: named(title, start) });
  return element;
}

function editor({ start, titles }, n) {
  const element = stamp("editor");
  const [input, select, remove] = element.children;
  const [level, title] = titles[n];
  const now = () => edits.get(start) ?? titles;
  let typing = false; // a whole title is undone at once
  const retitle = ({ target }) => {
    if (!typing || target !== input) remember();
    typing = target === input;
    edits.set(start, now().with(n, [Number(select.value), input.value]));
    if (!typing) return drawAround();
    const link = outline.querySelectorAll(`[href="#s${start + 1}"] bdi`)[n];
    link.textContent = named(input.value, start);
    drawControls();
  };
  for (let i = 1; i <= Math.max(level + 1, 3); i++)
    select.add(new Option(`Level ${i}`, i, false, i === level));
  input.value = title;
  input.oninput = select.onchange = retitle;
  input.onblur = () => (typing = false);
  remove.hidden = !start && !n;
  if (n) remove.textContent = "Remove title";
  remove.onclick = () => {
    correct(start, n ? now().toSpliced(n, 1) : []);
    (n ? byId(`s${start + 1}`) : sentences[start]).focus({ preventScroll: true });
  };
  return element;
}

function correct(start, titles) {
  moved = true;
  remember();
  edits.set(start, titles);
  keepPlace(draw, sentences[start]);
}

// A new section is a sibling of the one that it is cut from, or a child if that has a heading.
// In a transcript it is a chapter.
function addCut(sentence) {
  const start = sentences.indexOf(sentence);
  const parent = sections().findLast((section) => section.start < start);
  const [level] = data.times ? [1] : parent.titles.at(-1);
  const under =
    parent.body > parent.start &&
    parent.titles.length === 1 &&
    (!sentence.dataset.title || start === parent.body);
  correct(start, proposed().get(start) ?? [[level + under, sentence.dataset.title ?? ""]]);
  byId(`s${start + 1}`)
    .querySelector("input")
    .focus();
}

function drawOutline() {
  const list = document.createDocumentFragment();
  for (const { start, titles } of sections()) {
    for (const [level, title] of titles) {
      const link = list.appendChild(stamp("entry")).firstChild;
      link.href = `#s${start + 1}`;
      link.parentNode.ariaLevel = level;
      link.style.setProperty("--level", level);
      link.firstChild.textContent = named(title, start);
      link.lastChild.textContent = clock(start);
    }
  }
  outline.firstChild.replaceChildren(list);
}

// A correction moves the text, so the second click of a double one would hit something else.
let moved = false;
for (const type of ["mousedown", "click"]) {
  const guard = (event) => {
    if (event.detail < 2) moved = false;
    if (!moved) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener(type, guard, { capture: true });
}
main.addEventListener("click", ({ target }) => {
  const sentence = target.closest(".sentence[role=button]");
  if (sentence && getSelection().isCollapsed) addCut(sentence);
});
main.addEventListener("keydown", (event) => {
  if (!event.target.matches(".sentence[role=button]") || !["Enter", " "].includes(event.key))
    return;
  event.preventDefault();
  addCut(event.target);
});
