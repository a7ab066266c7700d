/**
 * A build step for the oldest supported browsers. Each rule that uses what they lack is followed by
 * a plain copy, inside `@supports not`. A second declaration in the same rule would not do: where a
 * value holds a `var()`, a browser finds out too late that it cannot read it.
 */

import { AtRule, type Declaration, list, type Plugin, type Rule } from "postcss";

interface Feature {
  /** Finds it in a value. */
  pattern: RegExp;
  /** A declaration that only a browser with the feature accepts. */
  probe: string;
  plain(declaration: Declaration): string;
}

const CONTAINER_UNIT = /(-?[\d.]+)cq(w|i|h|b|min|max)\b/g;
const SCREEN_UNIT = /(\d)[dsl]v(w|h|min|max)\b/g;

// A container says about how large it is, erring on the small side. Without one, the screen counts.
const WIDTH = "var(--plain-width, 100vw)";
const HEIGHT = "var(--plain-height, 100vh)";
const SIDES: Record<string, string> = {
  w: WIDTH,
  i: WIDTH,
  h: HEIGHT,
  b: HEIGHT,
  min: `min(${WIDTH}, ${HEIGHT})`,
  max: `max(${WIDTH}, ${HEIGHT})`,
};

const FEATURES: Feature[] = [
  {
    pattern: /color-mix\(/,
    probe: "color: color-mix(in srgb, red, red)",
    plain: ({ prop, value }) =>
      unmixed(value, /color|border|outline|stroke/.test(prop) && !/background/.test(prop)),
  },
  {
    pattern: CONTAINER_UNIT,
    probe: "width: 1cqw",
    plain: ({ value }) =>
      value.replace(CONTAINER_UNIT, (_, count, side) => `calc(${count} * ${SIDES[side]} / 100)`),
  },
  {
    pattern: SCREEN_UNIT,
    probe: "width: 1dvh",
    plain: ({ value }) => value.replace(SCREEN_UNIT, "$1v$2"),
  },
];

export const plainCss: Plugin = {
  postcssPlugin: "plain-css",
  OnceExit(sheet) {
    const blocks = new Set<Rule | AtRule>();
    sheet.walkDecls((declaration) => {
      if (usedIn(declaration).length) blocks.add(blockOf(declaration));
    });
    for (const block of blocks) block.after(plainCopy(block));
  },
};

function usedIn({ value }: Declaration): Feature[] {
  return FEATURES.filter(({ pattern }) => value.search(pattern) >= 0);
}

/** A keyframe cannot be replaced alone. */
function blockOf(declaration: Declaration): Rule | AtRule {
  const rule = declaration.parent as Rule;
  const around = rule.parent as AtRule;
  return around.name === "keyframes" ? around : rule;
}

/** The whole block, so that its declarations still override each other in the same order. */
function plainCopy(block: Rule | AtRule): AtRule {
  const copy = block.clone();
  const probes = new Set<string>();
  copy.walkDecls((declaration) => {
    for (const feature of usedIn(declaration)) {
      declaration.value = feature.plain(declaration);
      probes.add(`not (${feature.probe})`);
    }
  });
  const params = [...probes].map((probe) => (probes.size > 1 ? `(${probe})` : probe)).join(" or ");
  return new AtRule({ name: "supports", params }).append(copy);
}

/** Each mix gives way to the colour that it has most of, but a line or text is never left clear. */
function unmixed(value: string, mustShow: boolean): string {
  const start = value.lastIndexOf("color-mix(");
  if (start < 0) return value;
  const open = start + "color-mix(".length;
  const close = closingBracket(value, open);
  const [, one = "", other = ""] = list.comma(value.slice(open, close));
  const [first, second] = [ingredient(one), ingredient(other)];
  const share = first.share ?? 100 - (second.share ?? 50);
  const [most, least] = share >= 50 ? [first, second] : [second, first];
  const { colour } = mustShow && most.colour === "transparent" ? least : most;
  return unmixed(value.slice(0, start) + colour + value.slice(close + 1), mustShow);
}

function ingredient(text: string): { colour: string; share?: number } {
  const words = list.space(text);
  const share = words.find((word) => word.endsWith("%"));
  const colour = words.find((word) => word !== share) ?? "";
  return share ? { colour, share: Number.parseFloat(share) } : { colour };
}

function closingBracket(text: string, from: number): number {
  for (let at = from, depth = 1; at < text.length; at++) {
    if (text[at] === "(") depth++;
    if (text[at] === ")" && --depth === 0) return at;
  }
  return text.length;
}
