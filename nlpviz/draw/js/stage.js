// A page that fills the screen, in presenter mode and in an exported lesson. It keeps its layout and is scaled, so
// that all type grows with it. What does not fit is reached by the keys, or comes into view when a click changes it.

const LEAST = 20; // pixels of text on a screen of 1280x720
const EDGE = 12; // pixels kept free round the page
const SHRINK = 0.86; // how far a tall page shrinks to fit. Further, and its text would have no room to stay large.
const TEXT_SIZES = [28, 26, 24, 22, 20, 18]; // of a text slide, before the page is scaled

// A text slide takes the largest type in which it is no taller than `room`, and no equation is cut off.
function fitText(slide, room) {
  const isCut = (maths) => maths.scrollWidth > maths.clientWidth + 2;
  for (const size of TEXT_SIZES) {
    slide.style.setProperty("--type", `${size}px`);
    if (slide.offsetHeight <= room && ![...slide.querySelectorAll("math[display=block]")].some(isCut)) return;
  }
}

// `parts` selects what the audience must see, such as figures and equations. `enlarge` comes from legible.js.
export function stage(page, { scroller, parts, enlarge }) {
  const root = document.documentElement;
  const least = () => LEAST * Math.min(scroller.clientWidth / 1280, innerHeight / 720);
  const visible = () => [...page.querySelectorAll(parts)].filter((part) => part.offsetHeight);
  const below = (part) => part.getBoundingClientRect().bottom + EDGE - innerHeight;
  let before; // what the parts held at the last click, and the figure that was clicked
  let followed; // a part to keep in view while the page settles

  function fit() {
    if (!page.offsetWidth) return;
    const box = page.getBoundingClientRect(),
      now = box.width / page.offsetWidth;
    const widest = (Math.min(scroller.clientWidth, (16 / 9) * innerHeight) - 2 * EDGE) / page.offsetWidth,
      room = innerHeight - (box.top + scroller.scrollTop) - EDGE;
    for (const slide of page.querySelectorAll(".nlpviz-slide")) fitText(slide, room / widest - EDGE);
    const fitting = (part) => Math.min(widest, room / ((part.getBoundingClientRect().bottom - box.top) / now));
    // Show as many whole parts as can be had by shrinking a little; failing that, as much of the first as can be.
    const scales = (visible().length ? visible() : [page]).map(fitting),
      enough = scales.filter((scale) => scale >= SHRINK * widest);
    const scale = enough.length ? Math.min(...enough) : SHRINK * widest;
    if (Math.abs(scale - now) < 0.002 && root.style.getPropertyValue("--least")) return;
    root.style.setProperty("--scale", scale);
    root.style.setProperty("--least", `${Math.ceil((4 * least()) / scale) / 4}px`);
    dispatchEvent(new Event("nlpviz-scaled"));
    enlargeAll();
  }

  function enlargeAll() {
    for (const figure of page.querySelectorAll(".nlpviz-figure")) enlarge(figure, least());
  }

  // Scroll until a part's end is in view, but never so far that its start, or more than a screen, is skipped.
  function scrollTo(part) {
    const top = part.getBoundingClientRect().top - EDGE;
    scroller.scrollBy(0, Math.min(below(part), top > EDGE ? top : 0.8 * innerHeight));
  }

  const content = (part) => part.json ?? part.textContent;
  const answers = () => [...page.querySelectorAll(`${parts}, .nlpviz-note`)];

  // What a click has changed is its working. It is shown even if the slide would hide it.
  function showWorking() {
    if (!before) return;
    const changed = answers().filter((part) => part !== before.clicked && !before.held.has(content(part)));
    for (const part of changed) part.toggleAttribute("data-working", true);
    const working = changed.findLast((part) => part.offsetHeight && !part.matches(".nlpviz-note")) ?? changed[0];
    if (working && below(working) > EDGE) scrollTo(working);
  }

  const sizes = new ResizeObserver(() => {
    fit();
    if (followed?.isConnected && below(followed) > EDGE) scrollTo(followed);
    showWorking();
  });
  const changes = new MutationObserver((records) => {
    const figures = records.map(({ target }) => target.closest(".nlpviz-figure")).filter(Boolean);
    for (const figure of new Set(figures)) enlarge(figure, least());
    showWorking();
  });
  const settle = () => (before = followed = null); // whoever does something else has seen the working
  const events = { resize: fit, wheel: settle, keydown: settle, pointerdown: settle };
  for (const part of [page, page.parentElement.parentElement]) sizes.observe(part);
  changes.observe(page, { subtree: true, childList: true, attributeFilter: ["display", "data-drawn"] });
  for (const [name, listener] of Object.entries(events)) addEventListener(name, listener, true);
  fit();

  return {
    page,
    picked: (clicked) => (before = { clicked, held: new Set(answers().map(content)) }),
    show(part) {
      followed = part;
      if (below(part) > 0) scrollTo(part);
    },
    // Move on (1) or back (-1) within the page. Returns whether there was anywhere to go.
    scroll(direction) {
      const from = scroller.scrollTop,
        next = visible().find((part) => below(part) > 2 * EDGE);
      if (direction < 0) scroller.scrollBy(0, -0.9 * innerHeight);
      else if (next) scrollTo(next);
      return Math.abs(scroller.scrollTop - from) >= 1;
    },
    // Another slide has come.
    reset() {
      settle();
      for (const part of page.querySelectorAll("[data-working]")) part.removeAttribute("data-working");
    },
    close() {
      this.reset();
      sizes.disconnect();
      changes.disconnect();
      for (const [name, listener] of Object.entries(events)) removeEventListener(name, listener, true);
      for (const name of ["--scale", "--least"]) root.style.removeProperty(name);
      for (const figure of page.querySelectorAll(".nlpviz-figure")) enlarge(figure, 0);
      dispatchEvent(new Event("nlpviz-scaled"));
    },
  };
}
