/** The ways in which a deck can be printed. */

import { dark, fourColour } from "../preferences";

/**
 * `full` has every pip and both heads. Small cards have one large emblem instead, under an
 * index that is `bold` where columns have room and `tight` where they do not.
 */
export type Print = "full" | "bold" | "tight";

/** How much of its top a card must show for its index to be read, in card widths. */
export const INDEX_HEIGHT: Record<Print, number> = { full: 0.27, bold: 0.41, tight: 0.32 };

/** A card's height, in card widths. */
export const CARD_HEIGHT = 1.4;

export interface Look {
  print: Print;
  paper: string;
  back: string;
  /** In the order of `SUITS`. */
  inks: string[];
}

const [BLACK, RED, BLUE, ORANGE] = ["#1c2830", "#c21f35", "#11639c", "#c95c00"];

/** The deck as the player's settings have it. */
export function lookFor(print: Print): Look {
  return {
    print,
    paper: dark.value ? "#f1ebdc" : "#fffdf7",
    back: dark.value ? "#8f2836" : "#a62b3b",
    // Warm suits still build on cool ones, so the rule of two colours can be seen at a glance.
    inks: fourColour.value ? [BLUE, ORANGE, RED, BLACK] : [BLACK, RED, RED, BLACK],
  };
}
