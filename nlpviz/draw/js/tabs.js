// The strip of tabs: arrow keys move along it, a click shows at once, and the menu under "More" closes.

export function startTabs() {
  document.addEventListener("click", ({ target, detail }) => {
    const menu = document.querySelector(".nlpviz-tabs details[open]"),
      button = target.closest(".nlpviz-tabs button");
    if (menu && !target.closest(".nlpviz-tabs summary")) menu.open = false;
    if (!button) return;
    const strip = button.closest(".nlpviz-tabs");
    const tabs = button.dataset.views ? strip.querySelectorAll("[role=tab]") : [];
    for (const tab of tabs) tab.setAttribute("aria-selected", tab === button);
    if (detail)
      button.blur(); // after a click, the arrow keys step the figure
    else keepFocus(strip);
  });
  document.addEventListener("keydown", (event) => {
    const strip = event.target.closest?.(".nlpviz-tabs"),
      move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (strip && event.key === "Escape") strip.querySelector("details")?.removeAttribute("open");
    if (!strip || !move) return;
    const stops = [...strip.querySelectorAll("[role=tab], summary, [aria-pressed]")];
    stops.at((stops.indexOf(event.target) + move) % stops.length).focus();
  });
}

// The strip is drawn anew, and a keyboard's user should still be on the open tab.
function keepFocus(strip) {
  const page = strip.closest(".st-key-page");
  new MutationObserver((_, observer) => {
    if (strip.isConnected) return;
    [...page.querySelectorAll(".nlpviz-tabs :is([aria-selected=true], [data-open], [aria-pressed=true])")]
      .at(-1)
      ?.focus();
    observer.disconnect();
  }).observe(page, { childList: true, subtree: true });
}
