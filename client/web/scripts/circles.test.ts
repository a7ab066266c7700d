import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";

const LAYERED = {
  "App.tsx": 'import { Results } from "./results/Results";',
  "results/Results.tsx": 'import { Race } from "../race/Race";\nimport "./results.css";',
  "race/Race.tsx": 'import {\n  room,\n} from "../room/state";',
  "room/state.ts": 'import { signal } from "@preact/signals";',
};

function check(files: Record<string, string>) {
  const root = mkdtempSync(join(tmpdir(), "kabal-circles-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  }
  return spawnSync(process.execPath, ["scripts/circles.js", root], { encoding: "utf8" });
}

test("folders in layers pass", { timeout: 60_000 }, () => {
  expect(check(LAYERED)).toMatchObject({ status: 0, stderr: "" });
});

test.each([
  'import type { Words } from "../results/words";',
  'import "../results/results.css";',
  'const later = () => import("../results/words");',
  'export { App } from "../App";',
])("a circle fails, though no two files import each other: %s", { timeout: 60_000 }, (line) => {
  const { status, stderr } = check({ ...LAYERED, "room/Lobby.tsx": line });
  expect(status).toBe(1);
  expect(stderr).toContain("room/Lobby.tsx imports");
  expect(stderr).toContain("race/Race.tsx imports ../room/state");
});
