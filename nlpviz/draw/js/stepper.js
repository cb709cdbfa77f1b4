// Play, pause, scrub and arrow keys over frames that Python has already drawn.

const ICONS = {
  back: "M15 5 7 12l8 7z M5 5h2v14H5z",
  on: "M9 5l8 7-8 7z M17 5h2v14h-2z",
  play: "M8 5l11 7-11 7z",
  pause: "M7 5h4v14H7z M13 5h4v14h-4z",
};
const icon = (name) => `<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${ICONS[name]}"/></svg>`;
const MOVES = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1, End: Infinity, Home: -Infinity };

export async function render(element, data, host) {
  element.innerHTML = `<div class="nlpviz-steps">
      <button type="button" aria-label="Step back">${icon("back")}</button><button type="button"></button>
      <button type="button" aria-label="Step on">${icon("on")}</button>
      <input type="range" min="0" aria-label="Step"><span class="nlpviz-count"></span>
      <span class="nlpviz-caption" aria-live="polite"></span>
    </div><div></div>`;
  const [back, play, on, slider, count, caption] = element.firstElementChild.children,
    stage = element.lastChild;
  let index,
    timer,
    view,
    shown,
    drawing,
    subject = host.subject();
  const last = () => data.captions.length - 1;
  const pick = (event) => host.pick({ ...event, step: index });

  // A slow frame is never queued behind: when it is done, the newest one is drawn.
  async function draw() {
    for (let frame; (frame = data.frames[index] ?? data.frames[0]) !== shown; shown = frame)
      view = await host.mount(stage, frame, { pick });
    view.step?.(index);
  }

  function go(to) {
    index = Math.max(0, Math.min(last(), to));
    Object.assign(slider, { max: last(), value: index });
    count.textContent = `${index + 1} / ${last() + 1}`;
    caption.textContent = caption.title = data.captions[index];
    if (index === last()) pause();
    return (drawing ??= draw().finally(() => (drawing = null))).then(() => view.step?.(index));
  }

  function move(to) {
    go(to);
    host.remember("step", index === data.start ? null : index);
  }

  function pause() {
    timer = clearInterval(timer);
    play.innerHTML = icon("play");
    play.setAttribute("aria-label", "Play");
  }

  play.onclick = () => {
    if (timer) return pause();
    move(index === last() ? 0 : index + 1);
    if (index === last()) return;
    timer = setInterval(() => move(index + 1), data.seconds * 1000);
    play.innerHTML = icon("pause");
    play.setAttribute("aria-label", "Pause");
  };
  function jump(to) {
    pause();
    move(to);
  }
  back.onclick = () => jump(index - 1);
  on.onclick = () => jump(index + 1);
  slider.oninput = () => jump(slider.valueAsNumber);
  // A key that would go past either end is left for a lesson to turn its page.
  host.onKey(({ key }) => {
    if (key === " ") play.onclick();
    else if (MOVES[key] && index !== (MOVES[key] > 0 ? last() : 0)) jump(index + MOVES[key]);
    else return false;
    return true;
  });

  const recalled = () => parseInt(host.recall("step"), 10);
  pause();
  await go(recalled() >= 0 ? recalled() : data.start);

  return {
    // The same process redrawn keeps its place; another one starts afresh.
    update(next) {
      const same = next.start === data.start && next.captions.length === data.captions.length;
      data = next;
      if (!same && recalled() === index) host.remember("step", null);
      if (!same || subject !== host.subject()) pause();
      subject = host.subject();
      return go(recalled() >= 0 ? recalled() : data.start);
    },
    destroy: pause,
    svg: () => view.svg(),
    tables: () => view.tables(),
  };
}
