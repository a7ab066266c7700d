import { fourColour, largePrint } from "../../browser/preferences";
import type { Card } from "../rules/notation";
import { artOf, imageOf } from "./art";
import { lookFor } from "./look";
import "./cards.css";

/** One card away from the table, or its back. It fills the width of its box, and has no name. */
export function CardPicture({ card }: { card: Card | null }) {
  const look = lookFor(largePrint.value ? "large" : "full");
  return (
    <img
      class={card ? "playing-card card-face" : "playing-card"}
      src={imageOf(artOf(card, look), look)}
      alt=""
      draggable={false}
      data-colours={fourColour.value ? "four" : "two"}
    />
  );
}
