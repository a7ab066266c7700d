/**
 * The twelve court figures, from the waist (the origin) up to the crown (62 units above).
 * Rank gives the headwear and the dress; suit gives colours, embroidery and what is carried.
 */

import { lozenge, oval, rose } from "../../ui/shapes";
import { type Card, suitOf } from "../rules/notation";

/** A colour and a path. With a width the path is a line; without, it is filled. */
export type Stroke = readonly [colour: string, path: string, width?: number];

const ROBE = "currentColor";
const GOLD = "#dfa63c";
const LINEN = "#fbf3df";
const SKIN = "#f4cfae";
const BLUSH = "#e8968a";
const INK = "#22303a";
const BERRY = "#bb2a3c";
const STEEL = "#8ba1ad";
const WOOD = "#8a5a36";
const LEAF = "#3f8063";

interface SuitStyle {
  cloth: string;
  hair: string;
  beard: string;
  /** One stitch of the embroidery. */
  stitch: (x: number, y: number) => string;
}

const SUIT_STYLES: SuitStyle[] = [
  {
    cloth: "#5d9b78",
    hair: "#7d4f2e",
    beard: "M-11-37H11V-27Q11-16 0-16T-11-27Z",
    stitch: (x, y) => oval(x, y, 1.4),
  },
  {
    cloth: "#ee9a62",
    hair: "#b4562a",
    beard: "M-11-37H11V-28L0-13-11-28Z",
    stitch: (x, y) => lozenge(x, y, 2),
  },
  {
    cloth: "#35697a",
    hair: "#c98a3c",
    beard: "M-11-37H11V-26L6-14 0-20-6-14-11-26Z",
    stitch: (x, y) => `M${x - 2} ${y - 1.8}l2 1.2 2-1.2v2l-2 1.8-2-1.8Z`,
  },
  {
    cloth: "#6690b4",
    hair: "#717c88",
    beard: "M-11-37H11V-24L8-16H-8L-11-24Z",
    stitch: (x, y) => `M${x} ${y - 2}l2 3.6h-4Z`,
  },
];

const staff = (top: number, colour = WOOD): Stroke => [colour, `M26-8V${top}`, 1.8];

const CARRIED: Record<Card, Stroke[]> = {
  // An oar, a pennant, a lur and a spear.
  JC: [staff(-30), [WOOD, "M26-25 22.5-30V-40Q26-45 29.5-40V-30Z"], [GOLD, "M26-39V-31", 1]],
  JD: [staff(-42), [ROBE, "M25-42H14L18-37.5 14-33H25Z"]],
  JH: [
    [GOLD, "M25-8V-28Q25-37 20.5-41H31.5Q27-37 27-28V-8Z"],
    [WOOD, oval(26, -41, 5.5, 1.6)],
  ],
  JS: [staff(-32), [STEEL, "M26-45 30-34 26-29 22-34Z"], [BERRY, "M23.5-27.5H28.5", 1.8]],
  // A spruce, a rose, a tulip and a candle.
  QC: [staff(-28), [LEAF, "M26-44 30-37H28L31.5-31H29L32.5-25H19.5L23-31H20.5L24-37H22Z"]],
  QD: [staff(-30, LEAF), [ROBE, rose(26, -36, 6.5)], [GOLD, oval(26, -36, 1.4)]],
  QH: [
    staff(-31, LEAF),
    [LEAF, "M26-21Q26-28 32-28Q32-22 26-21Z"],
    [BERRY, "M21-41 24-38 26-42 28-38 31-41V-36A5 5 0 0 1 21-36Z"],
  ],
  QS: [
    [STEEL, "M24-33H28V-8H24Z"],
    [GOLD, "M26-44Q32-35 26-34.5Q20-35 26-44ZM21-22H31L28-19H24Z"],
  ],
  // A sceptre, a key, an axe and a sword.
  KC: [
    staff(-32, GOLD),
    [GOLD, `${oval(26, -34, 4.4)}${lozenge(26, -41, 3)}`],
    [LEAF, oval(26, -34, 2)],
  ],
  KD: [staff(-33, GOLD), [GOLD, `${oval(26, -37.5, 4)}M26-29H30.5M26-25H30.5`, 2]],
  KH: [staff(-42), [STEEL, "M28-39H24L18.5-42Q14.5-35 18.5-28Q21-34 28-34Z"]],
  KS: [
    [STEEL, "M26-45 28.6-40V-19H23.4V-40Z"],
    [GOLD, "M20.5-19H31.5M26-19V-7", 2.2],
  ],
};

const SHOULDERS = "M-35 0V-6C-35-19-23-24-9-27H9C23-24 35-19 35-6V0Z";
const FACE: Stroke = [SKIN, "M-9.5-48H9.5V-37A9.5 10.5 0 0 1-9.5-37Z"];
const pair = (x: number, y: number, radius: number) => oval(-x, y, radius) + oval(x, y, radius);
const FEATURES: Stroke[] = [
  [BLUSH, pair(6.2, -35.4, 1.9)],
  [INK, pair(4, -39.2, 1.15)],
  ["#c98e6c", "M0-39V-35.6H1.3", 0.8],
];
const SMILE: Stroke = [BERRY, "M-2.3-32.2Q0-30.2 2.3-32.2", 1.1];

function embroidery({ stitch }: SuitStyle, across: number, rows: number[]): Stroke {
  return [LINEN, rows.map((y) => stitch(-across, y) + stitch(across, y)).join("")];
}

function king(style: SuitStyle): Stroke[] {
  return [
    [style.cloth, "M-17-25H17L14 0H-14Z"],
    [GOLD, "M-17.5-24-14-1M17.5-24 14-1", 2.4],
    embroidery(style, 8.5, [-12, -6]),
    [style.hair, "M-11-48H11Q15-38 14-27H-14Q-15-38-11-48Z"],
    [style.hair, style.beard],
    [SKIN, "M-9.5-48H9.5V-36Q9-32 5-32.5L0-35-5-32.5Q-9-32-9.5-36Z"],
    ...FEATURES,
    [LINEN, "M-2.4-30.4Q0-28.6 2.4-30.4", 1.1],
    [GOLD, "M-11.5-45-15-59-7-53 0-62 7-53 15-59 11.5-45Z"],
    [ROBE, `${lozenge(0, -50.5, 2.8)}${pair(7.5, -49, 1.3)}`],
  ];
}

function queen(style: SuitStyle): Stroke[] {
  const plaits = [-29, -23.5, -18, -13].map((y, n) => pair(12.5 + n * 0.6, y, 3.6 - n * 0.35));
  return [
    [LINEN, "M-11-25.5H11L8-12H-8Z"],
    [style.cloth, "M-13-18Q0-11 13-18L9 0H-9Z"],
    embroidery(style, 5, [-10, -5]),
    [style.hair, `M-13.5-31V-39A13.5 13 0 0 1 13.5-39V-31L9-27H-9Z${plaits.join("")}`],
    [SKIN, "M-4-30H4V-25Q0-21-4-25Z"],
    FACE,
    [style.hair, "M-11-38V-49H11V-38Q4-41 0-46Q-4-41-11-38Z"],
    ...FEATURES,
    SMILE,
    [GOLD, "M-8.5-48.5-12.5-57Q-7-53-5.5-58Q-2-54 0-59Q2-54 5.5-58Q7-53 12.5-57L8.5-48.5Z"],
    [ROBE, `${oval(0, -60.5, 1.7)}${pair(5.8, -59.3, 1.4)}${pair(13, -58, 1.4)}`],
    [GOLD, `${oval(0, -18.5, 2.8)}${pair(14.6, -9.5, 1.7)}`],
  ];
}

function jack(style: SuitStyle): Stroke[] {
  return [
    [style.cloth, "M-9-27H9L19-24.4V0H-19V-24.4Z"],
    [ROBE, "M-4.5-24H4.5V0H-4.5Z"],
    embroidery(style, 12, [-18, -12, -6]),
    [GOLD, `${oval(0, -16, 1.5)}${oval(0, -10.5, 1.5)}`],
    [SKIN, "M-4-30H4V-26L0-23-4-26Z"],
    [LINEN, "M-4.5-26.5 0-23 4.5-26.5 7.5-25 5-19 0-23-5-19-7.5-25Z"],
    [style.hair, "M-11-47H11L13-34Q11-31 8-32H-8Q-11-31-13-34Z"],
    FACE,
    [style.hair, "M-10-47H10V-41L5-44Q-2-41-10-42Z"],
    ...FEATURES,
    SMILE,
    [ROBE, "M11.5-47C11-60 1-63-7-60Q-16-57-19-47L-11.5-52V-47Z"],
    [style.cloth, "M-10.5-47H10.5", 4],
    [GOLD, oval(-19, -44.5, 3.2)],
  ];
}

const FIGURES: Record<string, (style: SuitStyle) => Stroke[]> = { J: jack, Q: queen, K: king };

/** The strokes of a court card's figure, back to front. None for any other card. */
export function figureOf(card: Card): Stroke[] {
  const figure = FIGURES[card.charAt(0)];
  const style = SUIT_STYLES[suitOf(card)];
  if (!figure || !style) return [];
  return [
    [ROBE, SHOULDERS],
    ...figure(style),
    [GOLD, rose(-26, -10.5, 4.6)],
    ...(CARRIED[card] ?? []),
    [SKIN, oval(26, -12, 3.2)],
  ];
}

/** Where the two halves of a figure meet. */
export const BELT: Stroke[] = [
  [GOLD, `M-35-1.5H35V1.5H-35Z${oval(0, 0, 7)}`],
  [ROBE, rose(0, 0, 4.8)],
];
