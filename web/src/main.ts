// Shows the view that the address names. Leaving a view ends its worker, and all that it held.

import { about } from "./jobs/about.js";
import { count } from "./jobs/count.js";
import { home } from "./jobs/home.js";
import { makeKey, recoverPublicKey } from "./jobs/key.js";
import { receipt } from "./jobs/receipt.js";
import { sign } from "./jobs/sign.js";
import { verify } from "./jobs/verify.js";
import { vote } from "./jobs/vote.js";
import { Flow } from "./ui/flow.js";

const views = new Map<string, (flow: Flow) => Node>([
  ["#key", makeKey],
  ["#public-key", recoverPublicKey],
  ["#vote", vote],
  ["#sign", sign],
  ["#verify", verify],
  ["#receipt", receipt],
  ["#count", count],
  ["#about", about],
]);

let shown: { hash: string; flow: Flow } | undefined;

function show(): void {
  const isFirst = shown === undefined;
  shown?.flow.engine.stop();
  shown = { hash: location.hash, flow: new Flow(show) };
  const view = views.get(location.hash) ?? home;
  document.querySelector("main")?.replaceChildren(view(shown.flow));
  const heading = document.querySelector("h1");
  document.title = view === home ? "ringseal" : `${heading?.textContent} · ringseal`;
  if (!isFirst) heading?.focus({ preventScroll: true });
  scrollTo(0, 0);
}

addEventListener("hashchange", () => {
  const unsaved = [...(shown?.flow.unsaved ?? [])].join(" or ");
  if (unsaved && !confirm(`You have not saved your ${unsaved}. Leave anyway?`))
    history.pushState(null, "", shown?.hash);
  else show();
});

addEventListener("beforeunload", (event) => {
  if (shown?.flow.unsaved.size) event.preventDefault();
});

// A file that is dropped beside its field would otherwise open in place of the page.
for (const name of ["dragover", "drop"] as const) {
  addEventListener(name, (event) => {
    const isOnField = event.target instanceof HTMLInputElement && event.target.type === "file";
    if (event.dataTransfer?.types.includes("Files") && !isOnField) event.preventDefault();
  });
}

show();
