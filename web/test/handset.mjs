// Chromium as a phone held sideways. It is worked by touches alone, finds things by the game's
// probe, and waits for states, never for times: a frame drawn in software can take seconds.

import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { chromium } from "playwright-core";

// A phone's shape. The game measures in parts of the short side, so a small one shows the same.
export const SIDEWAYS = { width: 520, height: 240 };
const DENSITY = Number(process.env.DENSITY ?? 1);
const PATIENCE_MILLIS = Number(process.env.PATIENCE ?? 180) * 1000;

export const launch = (profile) =>
  chromium.launchPersistentContext(profile, {
    executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", `--force-device-scale-factor=${DENSITY}`],
    viewport: SIDEWAYS,
    deviceScaleFactor: DENSITY,
    hasTouch: true,
    isMobile: true,
    permissions: ["clipboard-read", "clipboard-write"],
  });

export class Handset {
  /** By finger. */
  #touches = new Map();
  errors = [];

  static async of(page) {
    page.setDefaultTimeout(PATIENCE_MILLIS);
    const handset = Object.assign(new Handset(), { page, devtools: await page.context().newCDPSession(page) });
    page.on("pageerror", (error) => handset.errors.push(error.stack));
    page.on("console", (line) => /panicked|ERROR/.test(line.text()) && handset.errors.push(line.text()));
    return handset;
  }

  async open(address) {
    await this.page.goto("about:blank");
    await this.page.goto(address);
    await this.arrive();
  }

  arrive = () => this.until("the place to open", (probe) => probe.drawn && probe.loading === false);

  probe = () => this.page.evaluate(() => window.probe).catch(() => undefined);

  async until(what, holds) {
    for (const deadline = Date.now() + PATIENCE_MILLIS; ; await new Promise((next) => setTimeout(next, 50))) {
      const probe = await this.probe();
      if (this.errors.length > 0) throw new Error(this.errors.splice(0).join("\n"));
      if (probe && holds(probe)) return probe;
      if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}: ${JSON.stringify(probe)}`);
    }
  }

  async frames(count) {
    const { frame } = await this.until("a frame", () => true);
    return this.until("frames", (probe) => probe.frame >= frame + count);
  }

  /** The middle of something, once it stands still. */
  async find(name) {
    let last;
    const { rects } = await this.until(name, ({ rects, frame, loading }) => {
      const now = { frame, place: String(rects?.[name]) };
      const isStill = rects?.[name] && !loading && last?.place === now.place && last.frame < frame;
      if (last?.place !== now.place) last = now;
      return isStill;
    });
    const [left, top, right, bottom] = rects[name].map((side) => side / DENSITY);
    return { x: (left + right) / 2, y: (top + bottom) / 2, height: bottom - top };
  }

  async put(finger, { x, y }) {
    const type = this.#touches.has(finger) ? "touchMove" : "touchStart";
    this.#touches.set(finger, { id: finger, x, y });
    await this.devtools.send("Input.dispatchTouchEvent", { type, touchPoints: [...this.#touches.values()] });
  }

  async lift(finger) {
    await this.devtools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [this.#touches.get(finger)] });
    this.#touches.delete(finger);
  }

  async tap(...names) {
    for (const name of names) {
      await this.put(9, await this.find(name));
      await this.lift(9);
      await this.frames(3);
    }
  }

  /** Draws a list up until what is named is in it. */
  async scrollTo(list, name) {
    const { x, y, height } = await this.find(`${list}:scroll`);
    for (let strokes = 0; strokes < 20; strokes += 1) {
      const [, top, , bottom] = (await this.probe()).rects[name] ?? [0, 0, 0, 0];
      if (bottom - top > (SIDEWAYS.height / 18) * DENSITY) return;
      for (const share of [0.3, 0.15, -0.3, -0.3]) {
        await this.put(9, { x, y: y + share * height });
        await this.frames(1);
      }
      await this.lift(9);
      await this.frames(2);
    }
    throw new Error(`${name} is not in ${list}`);
  }

  /** Into the page's own field, which is what brings up a phone's keyboard. */
  async write(text) {
    await this.page.locator("#words :focus:is(input, textarea)").waitFor();
    await this.page.keyboard.insertText(text);
    await this.picture("words");
    await this.page.locator("#words button[value=done]").tap();
    await this.frames(3);
  }

  async choose(name, file) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.tap(name)]);
    await chooser.setFiles(file);
  }

  async download(name, to) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.tap(name)]);
    await download.saveAs(to);
    return download.suggestedFilename();
  }

  /** Only if SHOTS names a folder for it. */
  async picture(name) {
    if (!process.env.SHOTS) return;
    mkdirSync(process.env.SHOTS, { recursive: true });
    await this.page.screenshot({ path: `${process.env.SHOTS}/${name}.png` });
  }
}
