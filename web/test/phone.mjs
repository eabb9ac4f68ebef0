// The site, as a player with a phone meets it. The tests follow on from each other, in one browser.

import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after, afterEach, test } from "node:test";
import { falcon, nativeHash, root, scratch } from "./falcon.mjs";
import { Handset, SIDEWAYS, launch } from "./handset.mjs";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm" };
const served = { isUp: true, isNewer: false };

// Under a folder, as GitHub Pages has it. The newer build is this one by another name.
const server = createServer(({ url }, response) => {
  const name = url.split("?")[0].replace("/falcon/", "").replace("build-newer-", "build-") || "index.html";
  const path = join(process.env.SITE, name);
  if (!served.isUp) return response.destroy();
  if (!existsSync(path)) return response.writeHead(404).end();
  const namesTheBuild = served.isNewer && ["index.html", "worker.js"].includes(name);
  response.writeHead(200, { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream" });
  response.end(namesTheBuild ? readFileSync(path, "utf8").replaceAll(/build-(?=\d)/g, "build-newer-") : readFileSync(path));
});
await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
const site = `http://localhost:${server.address().port}/falcon/`;
const browser = await launch(join(scratch, "profile"));
const phone = await Handset.of(browser.pages()[0]);
// A tomb is far quicker than the desert to draw in software.
const openInATomb = () => phone.open(`${site}?probe&seed=1`);
const file = (name) => join(scratch, name);
const toPlaces = (list) => phone.tap("notebook", "tab:Places", `places:${list}`);
const whenSaved = (page) => page.waitForFunction(() => window.falcon.isSaved(), null, { polling: 100 });
const stored = (page, path) => page.evaluate((path) => new TextDecoder().decode(window.falcon.read(path)), `library/${path}`);

async function toExchange() {
  await toPlaces("Here");
  await phone.scrollTo("places:Here", "exchange");
  await phone.tap("exchange");
}

async function toPlace(list, name) {
  await toPlaces(list);
  await phone.scrollTo(`places:${list}`, name);
  await phone.tap(name);
}

afterEach(({ name }) => {
  served.isUp = true;
  return phone.picture(name);
});
after(async () => {
  await browser.close();
  server.close();
});

test("it opens for thumbs, and asks to be turned when upright", async () => {
  await phone.open(`${site}?probe`);
  assert.equal((await phone.probe()).device, "touch");
  await phone.page.setViewportSize({ width: SIDEWAYS.height, height: SIDEWAYS.width });
  await phone.until("the asking", (probe) => probe.upright);
  await phone.picture("upright");
  await phone.page.setViewportSize(SIDEWAYS);
  await phone.until("play", (probe) => !probe.upright);
  await phone.frames(4);
});

test("two thumbs play a tomb's first rooms", async () => {
  await openInATomb();
  await toPlace("Tombs", "tomb:scribes-stair");
  await phone.tap("place:play");
  await phone.until("the tomb", (probe) => probe.run && !probe.loading);
  const [stick, jump] = [await phone.find("stick"), await phone.find("Jump")];
  await phone.put(1, stick);
  await phone.frames(1);
  await phone.put(1, { ...stick, x: stick.x + SIDEWAYS.height / 8 });
  // He pushes the porch's block onto its plate, and jumps whatever then stops him.
  const rooms = new Set();
  for (let last = await phone.probe(); rooms.add(last.run.room).size < 3; ) {
    const now = await phone.until("a second of play", (probe) => probe.tick > last.tick + 45);
    assert.ok(now.run.ticks < 3600, "he has had a minute");
    if (now.boy[0] - last.boy[0] < 0.1) await phone.put(2, jump).then(() => phone.frames(2)).then(() => phone.lift(2));
    last = now;
  }
  await phone.picture("running");
  await phone.lift(1);
  assert.deepEqual(await phone.page.evaluate(() => [scrollX, scrollY, visualViewport.scale]), [0, 0, 1]);
});

let madeTomb;

test("touches make a tomb, and its link carries it", async () => {
  await openInATomb();
  await toPlaces("Tombs");
  await phone.tap("new-tomb", "new:blank");
  const { rooms } = (await phone.until("a tomb", (probe) => probe.editor?.rooms?.length)).editor;
  await phone.tap(`part:${rooms[1]}`, "button:Add a room to the north");
  const { editor } = await phone.until("a verdict", ({ editor }) => editor.rooms.length > rooms.length && editor.verdict === "Sound");
  await phone.picture("tomb editor");
  await phone.tap("tool:More");
  await phone.scrollTo("more", "more:Send it elsewhere");
  await phone.tap("more:Send it elsewhere", "exchange:link");
  madeTomb = { name: editor.name, link: await phone.page.evaluate(() => navigator.clipboard.readText()) };
  assert.ok(madeTomb.link.startsWith(`${site}#tomb=`));
  await whenSaved(phone.page);
  await phone.open(madeTomb.link.replace("#", "?probe&seed=1#"));
  await phone.tap("exchange:edit");
  const reopened = await phone.until("the same tomb", (probe) => probe.editor?.name === editor.name);
  assert.deepEqual(reopened.editor.rooms, editor.rooms);
});

// In the studio's own writing, with comments, groups and places in the wiring graph.
const atTheDesk = readFileSync(join(root, "web/test/desk.level.ron"), "utf8");

test("touches edit a level from the desk", async () => {
  writeFileSync(file("desk.level.ron"), atTheDesk);
  falcon("fmt", "--check", "desk.level.ron");
  await openInATomb();
  await toExchange();
  await phone.picture("exchange");
  await phone.choose("exchange:file", file("desk.level.ron"));
  await phone.tap("exchange:edit", "item:gate-lever", "tool:Settings");
  await phone.scrollTo("drawer", "field:name");
  await phone.tap("field:name");
  await phone.write("Levier d'été <b>");
  await phone.until("the edit", (probe) => probe.editor.steps === 1);
  await whenSaved(phone.page);
});

test("offline, a reload keeps both, and the level differs only by that edit", async () => {
  await phone.page.evaluate(() => navigator.serviceWorker.ready);
  served.isUp = false;
  await openInATomb();
  await toPlace("Levels", "level:desk");
  await phone.tap("place:send");
  assert.equal(await phone.download("exchange:export", file("back.level.ron")), "desk.level.ron");
  assert.match(atTheDesk, /"Gate lever".*node: /);
  assert.equal(readFileSync(file("back.level.ron"), "utf8"), atTheDesk.replace('"Gate lever"', `"Levier d'été <b>"`));
  writeFileSync(file("made.tomb.ron"), await stored(phone.page, `tombs/${madeTomb.name}.tomb.ron`));
  assert.match(falcon("check", "made.tomb.ron"), /: sound/);
});

test("a newer file brings the newer build, which keeps the work", async () => {
  await openInATomb();
  await toExchange();
  await phone.download("exchange:backup", file("all.backup.ron"));
  served.isNewer = true;
  await phone.tap("exchange:paste");
  await phone.write("Tomb(version: 99)");
  await phone.until("the cause", (probe) => probe.exchange?.includes("newer than this program"));
  await phone.put(9, await phone.find("exchange:update"));
  await Promise.all([phone.page.waitForEvent("load"), phone.lift(9)]);
  await phone.arrive();
  assert.match(await phone.page.locator("script").getAttribute("src"), /build-newer-/);
  assert.equal((await phone.page.evaluate(() => caches.keys())).length, 1);
  assert.match(await stored(phone.page, "levels/desk.level.ron"), /Levier/);
});

test("a backup fills a cleared store, and a full store is said until there is room", async () => {
  const origin = new URL(site).origin;
  await phone.page.goto("about:blank");
  await phone.devtools.send("Storage.clearDataForOrigin", { origin, storageTypes: "indexeddb" });
  await phone.devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await openInATomb();
  assert.equal(await stored(phone.page, "levels/desk.level.ron"), "");
  await toExchange();
  await phone.choose("exchange:file", file("all.backup.ron"));
  await phone.until("the restoring", (probe) => probe.exchange?.startsWith("Restored"));
  await phone.page.getByText("store is full").waitFor();
  await phone.picture("full");
  await phone.devtools.send("Storage.overrideQuotaForOrigin", { origin });
  await whenSaved(phone.page);
  assert.ok(await phone.page.locator("#trouble").isHidden());
  assert.equal(await stored(phone.page, "levels/desk.level.ron"), readFileSync(file("back.level.ron"), "utf8"));
});

test("two tabs that write in the same moment both keep their work", async () => {
  const module = await phone.page.evaluate(() => new URL("store.js", document.querySelector("script").src).href);
  // Each import is a tab's own copy of the store.
  const kept = await phone.page.evaluate(async (module) => {
    const tab = async (name) => import(`${module}?${name}`).then((store) => store.open().then(() => store));
    const tabs = [await tab("one"), await tab("other")];
    tabs.forEach((store, word) => store.write("race/a.level.ron", Uint8Array.of(word)));
    while (!tabs.every((store) => store.isSaved())) await new Promise((next) => setTimeout(next, 50));
    const later = await tab("later");
    return ["race/a.level.ron", "race/a (2).level.ron"].map((path) => later.read(path)[0]);
  }, module);
  assert.deepEqual(kept.sort(), [0, 1]);
});

test("the game itself plays a native run to the native hash", async () => {
  falcon("autoplay", join(root, "tombs/three-keepers.tomb.ron"), "--view", "3d", "--record", ".");
  const run = readFileSync(file("three-keepers-bot-3d.run.ron"), "utf8");
  const ticks = [...run.slice(run.lastIndexOf("inputs")).matchAll(/\((\d+),/g)].reduce((sum, [, count]) => sum + Number(count), 0);
  await phone.page.evaluate((run) => window.falcon.write("a.run.ron", new TextEncoder().encode(run)), run);
  await whenSaved(phone.page);
  await phone.open(`${site}?probe&replay=a.run.ron&at=${ticks}`);
  assert.equal((await phone.probe()).hash, nativeHash("three-keepers-bot-3d.run.ron"));
});
