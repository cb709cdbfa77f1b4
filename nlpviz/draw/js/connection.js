// What the page does while the app does not answer.

import { runAgain } from "./bridge.js";
import { notify, stopAsking } from "./notices.js";

const DOWN =
  "nlpviz does not answer: it may have stopped, or the network may be down. This page goes on when it is back. " +
  "Your lessons are kept in this browser.";
const app = document.querySelector("[data-testid=stApp]");
const isConnected = () => app.dataset.testConnectionState === "CONNECTED";
let notice;

// Streamlit's own dialog says to run "yourscript.py", and blocks the figures and the editor, which need no server.
function replaceDialog() {
  const dialog = isConnected() ? null : document.querySelector("[data-testid=stDialog]");
  if (!dialog?.textContent.includes("Connection error")) return;
  dialog.querySelector("[aria-label=Close]").click();
  notice = notify(DOWN);
}

// If the app restarts with another key, a reload shows the page that asks for it, and the address keeps the view.
async function check() {
  if (isConnected()) return;
  const answer = await fetch("_stcore/host-config", { cache: "no-store" }).catch(() => null);
  if (answer?.status !== 403) return;
  clearInterval(checking);
  stopAsking(); // the restart has lost any model already
  location.reload();
}

// After a restart or a long sleep, the app has a new session for this tab. Until that has run the page once, it
// knows none of the controls, and would ignore a click.
function resume() {
  if (!isConnected()) return;
  notice?.remove();
  runAgain();
}

const checking = setInterval(check, 1000);
new MutationObserver(resume).observe(app, { attributeFilter: ["data-test-connection-state"] });
new MutationObserver(replaceDialog).observe(document.body, { childList: true, subtree: true });
