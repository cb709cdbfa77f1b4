// If the app restarts with another key, Streamlit shows an error about CORS. A reload shows the page that asks
// for the new key, and the address keeps the view.

const app = document.querySelector("[data-testid=stApp]");
const isConnected = () => app.dataset.testConnectionState === "CONNECTED";

async function check() {
  if (isConnected()) return;
  const answer = await fetch("_stcore/host-config", { cache: "no-store" }).catch(() => null);
  if (answer?.status === 403) location.reload();
}

setInterval(check, 1000);
