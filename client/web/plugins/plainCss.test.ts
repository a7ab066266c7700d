import { readdirSync, readFileSync } from "node:fs";
import postcss, { type Declaration } from "postcss";
import { describe, expect, test } from "vitest";
import { plainCss } from "./plainCss";

const MIX = "@supports not (color: color-mix(in srgb, red, red))";
const CONTAINERS = "@supports not (width: 1cqw)";

function added(css: string): string {
  const built = postcss([plainCss]).process(css, { from: undefined }).css;
  expect(built.startsWith(css)).toBe(true);
  return built
    .slice(css.length)
    .replace(/\s*([{}])\s*/g, "$1")
    .trim();
}

describe("the build adds plain CSS", () => {
  test.each([
    [
      "background: color-mix(in srgb, var(--a, #fff) 82%, transparent)",
      "background: var(--a, #fff)",
    ],
    ["background: color-mix(in srgb, red 12%, transparent)", "background: transparent"],
    ["background: color-mix(in oklab, red, 70% rgb(0 0 9))", "background: rgb(0 0 9)"],
    ["border: 1px solid color-mix(in srgb, red 20%, transparent)", "border: 1px solid red"],
    ["--a: color-mix(in srgb, color-mix(in srgb, red 1%, tan), blue)", "--a: tan"],
  ])("for %s", (mixed, plain) => {
    expect(added(`a{${mixed}}`)).toBe(`${MIX}{a{${plain}}}`);
  });

  test("for container units, with the rest of the rule in its order", () => {
    expect(added("a{margin: -1.5cqh; margin-top: 0}")).toBe(
      `${CONTAINERS}{a{margin: calc(-1.5 * var(--plain-height, 100vh) / 100); margin-top: 0}}`,
    );
  });

  test("for all the keyframes, when one needs it", () => {
    expect(added("@keyframes k{from{top: 0}to{top: 9dvh}}")).toBe(
      "@supports not (width: 1dvh){@keyframes k{from{top: 0}to{top: 9vh}}}",
    );
  });

  test("for a browser that lacks either of two features", () => {
    expect(added("a{top: min(1cqi, 2svh)}")).toContain(
      "@supports (not (width: 1cqw)) or (not (width: 1dvh))",
    );
  });

  test("nowhere else", () => {
    expect(added("a{top: 1vh; color: red}")).toBe("");
  });
});

describe("the page's source", () => {
  const sources = (ending: RegExp) =>
    readdirSync("src", { recursive: true, encoding: "utf8" })
      .filter((path) => ending.test(path) && !path.includes(".test."))
      .map((path) => ({ path, text: readFileSync(`src/${path}`, "utf8") }));
  const linesWith = (ending: RegExp, pattern: RegExp) =>
    sources(ending).flatMap(({ path, text }) =>
      text
        .split("\n")
        .filter((line) => pattern.test(line))
        .map((line) => `${path}: ${line.trim()}`),
    );

  test("gives each container a --plain-width, and a --plain-height if it has a height", () => {
    const lacking: string[] = [];
    for (const { path, text } of sources(/\.css$/)) {
      postcss.parse(text).walkDecls(/^container(-type)?$/, ({ parent, value }) => {
        const given = parent?.nodes.map((node) => (node as Declaration).prop);
        const needed = ["--plain-width", ...(value.includes("inline") ? [] : ["--plain-height"])];
        lacking.push(
          ...needed.filter((each) => !given?.includes(each)).map((each) => `${path}: ${each}`),
        );
      });
    }
    expect(lacking).toEqual([]);
  });

  test("has no CSS that is too new for the oldest browsers and that the build cannot mend", () => {
    const tooNew =
      /\b(light-dark|oklch|oklab|lch|round|mod|pow|sin|cos|anchor)\(|\(from |\dr?lh\b|subgrid|@property|@scope|:popover-open|:user-(in)?valid/;
    expect(linesWith(/\.css$/, tooNew)).toEqual([]);
    expect(linesWith(/\.tsx?$/, /color-mix\(|[\d}]cq[whib]\b/)).toEqual([]);
  });

  test("has no pattern that looks behind, which the oldest Safari cannot read", () => {
    expect(linesWith(/\.tsx?$/, /\(\?<[=!]/)).toEqual([]);
  });
});
