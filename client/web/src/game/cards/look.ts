/** The ways in which a deck can be printed. */

import { dark, fourColour } from "../../browser/preferences";

/**
 * `full` has every pip and both heads. Small cards have one large emblem instead, under an
 * index that is `bold` where columns have room and `tight` where they do not. `large` is for
 * poor sight: no figures, and a rank and a suit as wide as the card.
 */
export type Print = "full" | "bold" | "tight" | "large";

/** How much of its top a card must show for its index to be read, in card widths. */
export const INDEX_HEIGHT: Record<Print, number> = {
  full: 0.27,
  bold: 0.41,
  tight: 0.32,
  large: 0.54,
};

/** A card's height, in card widths. */
export const CARD_HEIGHT = 1.4;

export interface Look {
  print: Print;
  paper: string;
  back: string;
  /** In the order of `SUITS`. */
  inks: string[];
}

const INKS = { black: "#1c2830", red: "#c21f35", blue: "#11639c", orange: "#c95c00" };
/** Each has a contrast of 7 to 1 or more on white. */
const STRONG_INKS = { black: "#000000", red: "#b30012", blue: "#00499c", orange: "#943f00" };

/** The deck as the player's settings have it. */
export function lookFor(print: Print): Look {
  const { black, red, blue, orange } = print === "large" ? STRONG_INKS : INKS;
  const paper = dark.value ? "#f1ebdc" : "#fffdf7";
  return {
    print,
    paper: print === "large" ? "#ffffff" : paper,
    back: dark.value ? "#8f2836" : "#a62b3b",
    // Warm suits still build on cool ones, so the rule of two colours can be seen at a glance.
    inks: fourColour.value ? [blue, orange, red, black] : [black, red, red, black],
  };
}
