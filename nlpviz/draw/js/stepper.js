// Play, pause, scrub and arrow keys over frames that Python has already drawn.

const ICONS = {
  back: "M15 5 7 12l8 7z M5 5h2v14H5z",
  on: "M9 5l8 7-8 7z M17 5h2v14h-2z",
  play: "M8 5l11 7-11 7z",
  pause: "M7 5h4v14H7z M13 5h4v14h-4z",
};
const icon = (name) => `<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${ICONS[name]}"/></svg>`;
const MOVES = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1, End: Infinity, Home: -Infinity };
const LONG = 40; // steps; a lesson's keys do not walk a longer process, unless it gives a range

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
    visit, // changes when a link or a lesson replaces the whole view
    cued, // the subject that a lesson's range of steps is of
    until, // the step at which playing stops
    subject = host.subject();
  const last = () => data.captions.length - 1;
  const pick = (event) => host.pick({ ...event, step: index });

  const within = (step) => Math.max(0, Math.min(last(), step));

  // The first and last step that a lesson asks for, from 0. They no longer hold once the input has changed.
  function range() {
    const { steps } = host.cue();
    return steps && subject === cued ? steps.map((n) => within(n > 0 ? n - 1 : last() + 1 + n)) : null;
  }

  // A slow frame is never queued behind: when it is done, the newest one is drawn.
  async function draw() {
    for (let frame; (frame = data.frames[index] ?? data.frames[0]) !== shown; shown = frame)
      view = await host.mount(stage, frame, { pick });
    view.step?.(index);
  }

  function go(to) {
    index = within(to);
    Object.assign(slider, { max: last(), value: index });
    count.textContent = `${index + 1} / ${last() + 1}`;
    caption.textContent = caption.title = data.captions[index];
    if (index >= Math.min(until, last())) pause();
    return (drawing ??= draw().finally(() => (drawing = null))).then(() => view.step?.(index));
  }

  function move(to) {
    go(to);
    host.remember("step", index === data.start && !range() ? null : index);
  }

  function pause() {
    timer = clearInterval(timer);
    play.innerHTML = icon("play");
    play.setAttribute("aria-label", "Play");
  }

  play.onclick = () => {
    if (timer) return pause();
    const [from, to] = range() ?? [],
      isInRange = from < to && from <= index && index <= to;
    until = isInRange ? to : last();
    if (index < until) move(index + 1);
    else move(isInRange ? from : 0);
    if (index === until) return;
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

  // The steps that the keys walk.
  function walked(shiftKey) {
    if (shiftKey || !host.cue().turns) return [0, last()];
    return range() ?? (last() < LONG ? [0, last()] : [index, index]);
  }

  // A key that would go past either end is left for a lesson to turn its page.
  function press({ key, shiftKey }) {
    const [from, to] = walked(shiftKey || (!range() && !Number.isFinite(MOVES[key])));
    if (key === " ") play.onclick();
    else if (MOVES[key] > 0 && index < to) jump(Math.min(index + MOVES[key], to));
    else if (MOVES[key] < 0 && index > from) jump(Math.max(index + MOVES[key], from));
    else return false;
    return true;
  }
  host.onKey(press, { steps: true });

  const recalled = () => parseInt(host.recall("step"), 10);

  function open() {
    [visit, cued] = [host.cue().visit, subject];
    pause();
    const [from, to] = range() ?? [0, Infinity];
    if (recalled() >= from && recalled() <= to) return go(recalled());
    if (range()) host.remember("step", from);
    return go(range() ? from : data.start);
  }
  const carried = host.carry(() => index);
  await (carried === undefined ? open() : go(carried));

  return {
    // The same process redrawn keeps its place; another one starts afresh.
    update(next) {
      const same = next.start === data.start && next.captions.length === data.captions.length,
        before = subject;
      [data, subject] = [next, host.subject()];
      if (visit !== host.cue().visit) return open();
      if (!same && recalled() === index) host.remember("step", null);
      if (!same || subject !== before) pause();
      return go(recalled() >= 0 ? recalled() : data.start);
    },
    destroy: pause,
    panels: () => view.panels?.(),
    svg: async () => ({ ...(await view.svg()), caption: data.captions[index] }),
    tables: () => view.tables(),
  };
}
