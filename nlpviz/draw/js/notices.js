// Word of work that is lost, or about to be. A notice stays until it is dismissed.

const STORE = "nlpviz-unsaved-models";
let unsaved = [];

export function notify(message) {
  document.querySelector(".nlpviz-notice")?.remove();
  const notice = Object.assign(document.createElement("div"), { className: "nlpviz-notice", role: "alert" });
  const close = Object.assign(document.createElement("button"), {
    textContent: "Close",
    onclick: () => notice.remove(),
  });
  notice.append(message, close);
  return document.querySelector(".stApp").appendChild(notice);
}

const askFirst = (event) => event.preventDefault();
export const stopAsking = () => removeEventListener("beforeunload", askFirst);

// `models` are all that the server holds for this visitor. The browser remembers the unsaved ones, to miss them later.
export function watchModels(models) {
  let before = unsaved;
  unsaved = models.filter((model) => !model.saved);
  try {
    before = JSON.parse(localStorage.getItem(STORE)) ?? [];
    if (before.length || unsaved.length) localStorage.setItem(STORE, JSON.stringify(unsaved));
  } catch {
    // With storage blocked, only this tab remembers.
  }
  const lost = before.filter((model) => !models.some(({ name }) => name === model.name));
  if (lost.length)
    notify(
      `A model that you trained on “${lost[0].page}” was not saved, and is gone: the app was restarted, ` +
        "you were away too long, or newer ones replaced it.",
    );
  if (unsaved.length) addEventListener("beforeunload", askFirst);
  else stopAsking();
}
