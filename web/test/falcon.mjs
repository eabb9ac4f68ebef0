// The native command line, working in a folder that lasts as long as the tests.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const scratch = mkdtempSync(join(tmpdir(), "falcon-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export const falcon = (...words) => execFileSync(process.env.FALCON, words, { cwd: scratch, encoding: "utf8" });
export const nativeHash = (run) => falcon("verify", run).match(/hash (\w+)/)[1];
