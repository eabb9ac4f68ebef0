// Installing for use offline, and moving to a newer build when the player chooses to.

import { link } from "./exchange.js";

let registration;

export const hasNewBuild = () => Boolean(registration?.waiting && navigator.serviceWorker.controller);
// Offline, there is simply no news.
export const lookForNewBuild = () => void registration?.update().catch(() => {});

export function takeNewBuild() {
  navigator.serviceWorker.oncontrollerchange = () => {
    history.replaceState(null, "", location.pathname + location.search + link);
    location.reload();
  };
  registration.waiting.postMessage("begin");
}

export async function install() {
  // There are no workers at a plain http address.
  registration = await navigator.serviceWorker?.register("worker.js");
  document.addEventListener("visibilitychange", () => document.hidden || lookForNewBuild());
}
