// Where the reader is: finding it, keeping it, and going elsewhere.
const outline = byId("outline");
const headerHeight = () => byId("top").getBoundingClientRect().height;
const closeOutline = () => (byId("contents").ariaExpanded = false);
let marked = null;

// The first of these elements that reaches below a height in the window.
function firstBelow(elements, height) {
  let [low, high] = [0, elements.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (elements[middle].getBoundingClientRect().bottom > height) high = middle;
    else low = middle + 1;
  }
  return low;
}

const topOf = (element) => element.getClientRects()[0]?.top ?? 0;
const inView = (element) =>
  element && topOf(element) >= headerHeight() && topOf(element) < innerHeight;

// The number of the sentence that the reader is at.
const here = () =>
  inView(marked) ? sentences.indexOf(marked) : firstBelow(sentences, headerHeight() + 24);

// Takes the focus there, so that Tab goes on from the place in view.
function focusHere() {
  const sentence = sentences[here()];
  if (!sentence) return;
  const titles = sentence.closest("section").firstChild;
  const target = inView(titles) && !inView(marked) ? titles.parentNode : sentence;
  if (!target.hasAttribute("tabindex")) target.tabIndex = -1;
  target.focus({ preventScroll: true });
}

// Runs a change and scrolls so that the sentence in view, or the given one, stays where it was.
function keepPlace(change, sentence) {
  const anchor =
    [sentence, marked].find(inView) ?? sentences[firstBelow(sentences, headerHeight())];
  if (!anchor || (!scrollY && !sentence)) return change();
  // A title that stays above the sentence is what the reader has an eye on.
  const title = () => byId(`s${sentences.indexOf(anchor) + 1}`);
  const depth = (element) => topOf(element) - headerHeight();
  const [ofSentence, ofTitle] = [depth(anchor), inView(title()) ? depth(title()) : null];
  change();
  scrollBy(0, ofTitle !== null && title() ? depth(title()) - ofTitle : depth(anchor) - ofSentence);
}

function goTo(i, { mark = false, focus = true } = {}) {
  closeOutline();
  const sentence = sentences[i];
  const section = byId(`s${i + 1}`);
  const target = section ?? sentence;
  marked?.classList.remove("marked");
  marked = mark || !section ? sentence : null;
  marked?.classList.add("marked");
  scrollBy(0, target.getBoundingClientRect().top - headerHeight() - (section ? 8 : 40));
  if (!focus) return;
  if (!target.hasAttribute("tabindex")) target.tabIndex = -1;
  target.focus({ preventScroll: true });
}

// A link names a sentence, so it leads to the same place under any cut.
function followLink() {
  const i = Number(location.hash.match(/^#s(\d+)$/)?.[1]) - 1;
  if (sentences[i]) goTo(i);
}

function showPlace() {
  const current = main.children[firstBelow(main.children, headerHeight() + 48)];
  const [first, last] = [headerHeight(), innerHeight].map((y) => firstBelow(sentences, y));
  byId("here").setAttribute("x", first);
  byId("here").setAttribute("width", last - first + 1);
  if (!current || outline.querySelector("[aria-current]")?.hash === `#${current.id}`) return;
  for (const link of outline.querySelectorAll("a")) {
    link.ariaCurrent = link.hash === `#${current.id}` ? "location" : null;
  }
  revealInOutline();
}

function revealInOutline() {
  const top = outline.querySelector("[aria-current]")?.offsetTop - outline.scrollTop;
  if (top < 40 || top > outline.clientHeight - 80)
    outline.scrollTop += top - outline.clientHeight / 2;
}
