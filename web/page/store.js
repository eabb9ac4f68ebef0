// The library, in IndexedDB. The game reads and writes a copy in memory at once, and each change
// follows it into the database, but only over the revision that this tab last saw there.

const NAME = `Gold Falcon at ${new URL(".", location).pathname}`;
const SHELF = "files";
const RETRY_MILLIS = 5000;

const files = new Map();
const revisions = new Map();
const unsaved = new Set();
const otherTabs = new BroadcastChannel(NAME);
let database;
let isSaving = false;
let isPersistent = false;

export const read = (path) => files.get(path);
export const exists = (path) => files.has(path);
export const paths = () => [...files.keys()];
export const isSaved = () => unsaved.size === 0 && !isSaving;
export const mayBeCleared = () => !isPersistent;

export function write(path, bytes) {
  // The bytes are a view of the game's memory.
  files.set(path, bytes.slice());
  changed(path);
}

export function rename(from, to) {
  write(to, files.get(from));
  files.delete(from);
  changed(from);
}

export async function open() {
  otherTabs.onmessage = ({ data }) => data.forEach(([path, record]) => unsaved.has(path) || take(path, record));
  addEventListener("beforeunload", (event) => isSaved() || event.preventDefault());
  try {
    const shelf = (await connect()).transaction(SHELF).objectStore(SHELF);
    const [keys, records] = await Promise.all([result(shelf.getAllKeys()), result(shelf.getAll())]);
    keys.forEach((path, at) => take(path, records[at]));
    isPersistent = await navigator.storage?.persisted();
  } catch (error) {
    complain(error);
  }
}

async function connect() {
  if (database) return database;
  const request = indexedDB.open(NAME, 1);
  request.onupgradeneeded = () => request.result.createObjectStore(SHELF);
  return (database = await result(request));
}

function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

function take(path, record) {
  revisions.set(path, record?.revision);
  if (record) files.set(path, record.bytes);
  else files.delete(path);
}

function changed(path) {
  unsaved.add(path);
  // After the game's frame, so that both halves of a rename are one transaction.
  queueMicrotask(save);
}

async function save() {
  if (isSaving || unsaved.size === 0) return;
  isSaving = true;
  const batch = [...unsaved].map((path) => [path, files.get(path)]);
  try {
    const { written, refused } = await commit(batch);
    written.forEach(([path, record]) => revisions.set(path, record?.revision));
    // What was changed again meanwhile is still to be saved.
    batch.forEach(([path, bytes]) => files.get(path) === bytes && unsaved.delete(path));
    otherTabs.postMessage(written);
    say("");
    refused.forEach(([path, theirs]) => giveWay(path, theirs));
    askToPersist();
  } catch (error) {
    // A phone closes the database of a tab that has been out of sight.
    database = undefined;
    complain(error);
    await new Promise((resolve) => setTimeout(resolve, RETRY_MILLIS));
  }
  isSaving = false;
  save();
}

async function commit(batch) {
  const transaction = (await connect()).transaction(SHELF, "readwrite", { durability: "strict" });
  const shelf = transaction.objectStore(SHELF);
  const outcome = { written: [], refused: [] };
  for (const [path, bytes] of batch) {
    shelf.get(path).onsuccess = ({ target: { result: theirs } }) => {
      if (theirs && theirs.revision !== revisions.get(path)) return outcome.refused.push([path, theirs]);
      const record = bytes && { bytes, revision: Math.random() };
      if (record) shelf.put(record, path);
      else shelf.delete(path);
      outcome.written.push([path, record]);
    };
  }
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(outcome);
    transaction.onabort = () => reject(transaction.error);
  });
}

// Another tab wrote first, and word of it had not arrived. Both are kept.
function giveWay(path, theirs) {
  const ours = files.get(path);
  take(path, theirs);
  unsaved.delete(path);
  if (!ours) return;
  const numbered = (copy) => path.replace(/(\.level|\.tomb|\.run)?\.ron$/, ` (${copy})$&`);
  let copy = 2;
  while (files.has(numbered(copy))) copy += 1;
  write(numbered(copy), ours);
}

let hasAsked = false;

// Only once there is something to keep, since some browsers ask the player.
async function askToPersist() {
  if (hasAsked) return;
  hasAsked = true;
  isPersistent = await navigator.storage?.persist();
}

function complain(error) {
  const cause = error?.name === "QuotaExceededError" ? "is full" : "refuses the game";
  say(`This browser's store ${cause}, so changes last only while this tab is open. Back up from the notebook to keep them.`);
}

function say(text) {
  Object.assign(document.getElementById("trouble"), { textContent: text, hidden: !text });
}
