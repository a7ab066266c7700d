/** What does not fit on the screen as it is now, one line each. An open dialog is all the screen. */
async () => {
  const SMALLEST = { control: 32, slider: 96, card: 28 };
  /** Where a name gives way to the cards. Its first letters still tell who it is. */
  const SHORTENED = ".stage .lane bdi, .viewer-who bdi, .tv-screen :is(h1, bdi)";
  /** Links and codes have no words to keep whole. */
  const UNWORDED = ".exact, .room-link, .tv-address";
  /** A column for each day of a season, which no phone can show at once. */
  const SLID = ".season-glance";
  const CONTROLS = "a[href], button, summary, select, textarea, input";

  // The table lays itself out after the frame in which it was resized.
  for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
  const root = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const found = new Set();
  const say = (fault, element, text = element.ariaLabel ?? element.textContent) =>
    found.add(`${fault}: ${element.localName}.${element.className} "${text.trim().slice(0, 40)}"`);

  function* outwards(element) {
    for (let at = element; at && at !== root.parentElement; at = at.parentElement) yield at;
  }
  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true }) &&
    ![...outwards(element)].some((it) => getComputedStyle(it).clipPath === "inset(50%)");
  const isBeside = (box, frame) => box.left < frame.left - 1 || box.right > frame.right + 1;
  const isBeyond = (box, frame, slack) =>
    box.top < frame.top - slack || box.bottom > frame.bottom + slack;
  const screen = new DOMRect(0, 0, innerWidth, innerHeight);

  /** Only the page and a dialog are expected to be scrolled, and only up and down. */
  function isCut(box, element, slack) {
    if (element.closest(SLID)) return false;
    for (const at of outwards(element)) {
      const { overflowX, overflowY, position } = getComputedStyle(at);
      const frame = at.getBoundingClientRect();
      const isFramed = overflowX !== "visible" || at.matches(".button, .panel");
      if (isFramed && isBeside(box, frame)) return true;
      if (at.matches("dialog")) break;
      if (overflowY !== "visible" && isBeyond(box, frame, slack)) return true;
      if (position === "fixed" && isBeyond(box, screen, slack)) return true;
    }
    return isBeside(box, screen) || (root === document.body && box.top + scrollY < -slack);
  }

  for (const it of [document.documentElement, ...document.querySelectorAll("dialog[open]")]) {
    if (it.scrollWidth > it.clientWidth) say("scrolls sideways", it, "");
  }

  const range = document.createRange();
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { currentNode: text } = texts;
    const element = text.parentElement;
    if (!text.data.trim() || !isShown(element)) continue;
    const em = Number.parseFloat(getComputedStyle(element).fontSize);
    range.selectNode(text);
    // A line's box is higher than its letters.
    const isWhole = ![...range.getClientRects()].some((line) => isCut(line, element, em / 4));
    const isKnown = element.matches(SHORTENED) && element.clientWidth >= 3 * em;
    if (!isWhole && !isKnown) say("cut off", element, text.data);
    if (element.closest(UNWORDED)) continue;
    for (const { 0: word, index } of text.data.matchAll(/[\p{L}\d]+([:.,]\d+)*/gu)) {
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const [first, ...rest] = [...range.getClientRects()].filter(({ width }) => width);
      if (rest.some(({ top }) => top > first.top + em / 2)) say("broken word", element, word);
    }
  }

  for (const control of [...root.querySelectorAll(CONTROLS)].filter(isShown)) {
    const box = (control.closest("label") ?? control).getBoundingClientRect();
    const isInASentence = getComputedStyle(control).display === "inline";
    const narrowest = control.type === "range" ? SMALLEST.slider : SMALLEST.control;
    const isSmall = box.width < narrowest || box.height < SMALLEST.control;
    if (isSmall && !isInASentence) say(`too small (${box.width | 0}x${box.height | 0})`, control);
    if (isCut(box, control.parentElement, 1)) say("off the screen", control);
  }

  for (const picture of [...root.querySelectorAll("img")].filter(isShown)) {
    if (isCut(picture.getBoundingClientRect(), picture, 1)) say("cut off", picture, picture.alt);
  }

  for (const card of root.querySelectorAll(".table-card")) {
    if (card.offsetWidth < SMALLEST.card) say(`small cards (${card.offsetWidth})`, card, "");
  }
  return [...found];
}
