// A run recorded on one platform verifies on the other, and ends in the same world.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { falcon, nativeHash, root, scratch } from "./falcon.mjs";

const { exports: witness } = (await WebAssembly.instantiate(readFileSync(process.env.WITNESS))).instance;

function answer() {
  const bytes = [];
  for (let byte; (byte = witness.take()) >= 0; ) bytes.push(byte);
  return Buffer.from(bytes).toString();
}

function wasmHash(run) {
  readFileSync(run).forEach((byte) => witness.put(byte));
  witness.verify();
  return answer();
}

test("native runs of the shipped tombs, and of a vast one, verify in wasm", () => {
  falcon("generate", "--seed", "1", "--difficulty", "vast", "--shape", "branching", "--out", "vast");
  falcon("autoplay", join(root, "tombs"), "vast", "--view", "3d", "--record", "runs");
  const runs = readdirSync(join(scratch, "runs")).map((name) => join(scratch, "runs", name));
  assert.equal(runs.length, readdirSync(join(root, "tombs")).length + 1);
  for (const run of runs) assert.equal(wasmHash(run), nativeHash(run), run);
});

test("a week of daily tombs, made and played in wasm in each form, verifies natively", () => {
  const FIRST_DAY = 20819;
  for (let day = FIRST_DAY; day < FIRST_DAY + 7; day += 1) {
    for (const [isBranching, isSideOn] of [[0, 1], [0, 0], [1, 0]]) {
      const run = join(scratch, `${day}-${isBranching}-${isSideOn}.run.ron`);
      witness.play_daily(day, isBranching, isSideOn);
      writeFileSync(run, answer());
      assert.equal(nativeHash(run), wasmHash(run), run);
    }
  }
});
