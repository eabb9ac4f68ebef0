// What goes in and out of the page: files, links and typed words.

const MOST_BYTES = 64 << 20;
const chooser = document.getElementById("file");
const dialog = document.getElementById("words");
const arrivals = [];
let typed;

export const takeArrival = () => arrivals.shift();
export const askForFile = () => chooser.click();
export const site = () => new URL(".", location).href;

/** The last link that was opened, in case only a newer build can read it. */
export let link = "";

export function offerFile(name, text) {
  // A phone adds ".txt" to the name of anything that says it is text.
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function askForWords(title, text, hasLines) {
  const [line, lines] = dialog.querySelectorAll("input, textarea");
  const field = hasLines ? lines : line;
  [line.hidden, lines.hidden] = [hasLines, !hasLines];
  dialog.querySelector("label").textContent = title;
  field.value = text;
  dialog.returnValue = "";
  dialog.onclose = () => {
    typed = dialog.returnValue ? field.value : undefined;
    dialog.onclose = null;
    document.getElementById("game").focus();
  };
  dialog.showModal();
  field.select();
}

export const isAskingForWords = () => Boolean(dialog.onclose);

export function takeWords() {
  const words = typed;
  typed = undefined;
  return words;
}

export function listen() {
  chooser.onchange = async () => {
    await Promise.all([...chooser.files].map(arrive));
    chooser.value = "";
  };
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    [...event.dataTransfer.files].forEach(arrive);
  });
  addEventListener("hashchange", followLink);
  followLink();
  // A plain http address has no clipboard.
  navigator.clipboard ??= { writeText: async (text) => askForWords("Copy this", text, true) };
}

async function arrive(file) {
  // One byte too many is enough for the game to refuse it by name.
  const bytes = new Uint8Array(await file.slice(0, MOST_BYTES + 1).arrayBuffer());
  arrivals.push({ name: file.name, bytes });
}

function followLink() {
  if (!location.hash) return;
  link = location.hash;
  arrivals.push({ name: "The link", bytes: new TextEncoder().encode(link) });
  history.replaceState(null, "", location.pathname + location.search);
}
