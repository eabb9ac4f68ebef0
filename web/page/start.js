// Fetches the game behind the cover, and gives it the page as `window.falcon`.

import * as builds from "./builds.js";
import * as exchange from "./exchange.js";
import init from "./game.js";
import * as store from "./store.js";

// The game's flags that may follow a "?" in the address.
const FLAGS = ["daily", "seed", "difficulty", "shape", "view", "replay", "at", "phone", "desk", "probe"];
const cover = document.getElementById("cover");
const [bar, status, again] = cover.querySelectorAll("progress, p, button");
const canvas = document.getElementById("game");

window.falcon = {
  ...store,
  ...exchange,
  ...builds,
  stop,
  flags: () =>
    [...new URLSearchParams(location.search)]
      .filter(([flag]) => FLAGS.includes(flag))
      .map(([flag, value]) => (value || flag === "probe" ? `--${flag}=${value || flag}` : `--${flag}`)),
  isPhone: () => matchMedia("(pointer: coarse)").matches,
  report: (json) => (window.probe = { ...JSON.parse(json), frame: (window.probe?.frame ?? 0) + 1 }),
  uncover() {
    cover.hidden = true;
    canvas.focus();
  },
};

function stop(why) {
  [cover.hidden, bar.hidden, again.hidden] = [false, true, false];
  status.textContent = why;
  again.onclick = () => location.replace("./");
}

async function download() {
  const response = await fetch(new URL("game_bg.wasm", import.meta.url));
  if (!response.ok) throw new Error(`the site answered ${response.status}`);
  // The header would count compressed bytes.
  bar.max = Number(document.body.dataset.wasmBytes);
  bar.value = 0;
  const counter = new TransformStream({
    transform(chunk, onward) {
      bar.value += chunk.length;
      onward.enqueue(chunk);
    },
    flush: () => (status.textContent = "Setting out"),
  });
  return new Response(response.body.pipeThrough(counter), { headers: { "Content-Type": "application/wasm" } });
}

function keepGesturesFromTheBrowser() {
  const refuse = (event) => event.preventDefault();
  // Safari pinches, and swipes back from an edge, whatever `touch-action` says.
  addEventListener("gesturestart", refuse);
  canvas.addEventListener("touchstart", refuse, { passive: false });
  canvas.addEventListener("contextmenu", refuse);
}

// A browser lets sound begin only after a touch or a key.
function wakeSoundOnInput() {
  window.AudioContext = class extends AudioContext {
    constructor(...options) {
      super(...options);
      for (const input of ["pointerup", "keydown"]) addEventListener(input, () => this.resume(), true);
    }
  };
}

async function start() {
  if (!document.createElement("canvas").getContext("webgl2")) {
    return stop("This browser has no WebGL 2, which the game draws with. Update it, or turn on its graphics acceleration.");
  }
  keepGesturesFromTheBrowser();
  wakeSoundOnInput();
  exchange.listen();
  addEventListener("error", ({ error }) => {
    if (error instanceof WebAssembly.RuntimeError) stop("The game has stopped. Your levels, tombs and times are kept.");
  });
  canvas.addEventListener("webglcontextlost", () =>
    stop("The browser has taken back the game's graphics. Your levels, tombs and times are kept."),
  );
  try {
    const [wasm] = await Promise.all([download(), store.open()]);
    await init({ module_or_path: wasm });
  } catch (error) {
    return stop(`The game could not be opened: ${error.message}.`);
  }
  // Afterwards, so that the worker's copy comes from the browser's cache and not the network.
  await builds.install();
}

start();
