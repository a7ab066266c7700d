/** The 52 cards of one table, drawn straight to the page. */

import { lookFor } from "../cards/look";
import { sheetFor } from "../cards/sheet";
import { DECK_SIZE } from "../game/notation";
import type { Pile } from "../game/view";
import { CardElement } from "./cardElement";
import type { Layout } from "./layout";
import { STOCK } from "./piles";
import { devicePixels, pinchZoom, pixelRatio } from "./pixels";
import { type Drag, type Pose, posesFor, wreathOf } from "./poses";

/** All that the drawing of the cards depends on. */
export interface Scene {
  layout: Layout;
  drag?: Drag | null;
  /** Picked up by the keyboard, pointed out by a hint, or tapped before its face came. */
  marked?: Pile;
  /** These shake each time that the array is a new one. */
  shaken?: Pile | undefined;
  wreath?: boolean;
}

/** The last sheet is stretched while a window is resized, until the size has held this long. */
const RESIZED_MS = 120;

export class CardLayer {
  private readonly cards: CardElement[];
  private poses: Pose[] = [];
  private shaken: Pile | undefined;
  /** The size and look that the cards were last given. */
  private fitted = "";

  constructor(private readonly parent: HTMLElement) {
    this.cards = Array.from({ length: DECK_SIZE }, (_, slot) => new CardElement(slot));
    parent.replaceChildren(...this.cards.map(({ element }) => element));
  }

  draw({ layout, drag = null, marked = [], shaken, wreath = false }: Scene): void {
    this.fit(layout);
    this.poses = posesFor(layout, this.poses, drag);
    const { view } = layout.piles;
    (wreath ? wreathOf(layout, this.poses) : this.poses).forEach((pose, slot) => {
      this.cards[slot]?.show(pose, pose.faceUp ? view.face(slot) : null, marked.includes(slot));
    });
    if (shaken !== this.shaken) for (const slot of shaken ?? []) this.cards[slot]?.shake();
    this.shaken = shaken;
  }

  /** The cards inherit their size and their sheet from the parent. */
  private fit(layout: Layout): void {
    const look = lookFor(layout.print);
    const [width, height] = [devicePixels(layout.card.width), devicePixels(layout.card.height)];
    const [ratio, zoom] = [pixelRatio.value, pinchZoom.value];
    const wanted = [look.print, look.back, look.inks, width, height, ratio, zoom].join();
    if (wanted === this.fitted) return;
    const { style, dataset } = this.parent;
    const showSheet = async () => {
      const sheet = wanted === this.fitted && (await sheetFor(look, width * zoom, height * zoom));
      if (wanted !== this.fitted) return;
      style.backgroundImage = `url("${sheet}")`;
      dataset.sheet = `${look.print} ${width * zoom}x${height * zoom}`;
    };
    setTimeout(showSheet, this.fitted ? RESIZED_MS : 0);
    delete dataset.sheet;
    this.fitted = wanted;
    // Each card is put down anew, on the pixels of what may be another screen.
    this.poses = this.poses.map((pose) => ({ ...pose, x: Number.NaN }));
    // Browsers round a length down, which must not cost the card a row of pixels.
    style.width = `${(width + 0.001) / ratio}px`;
    style.height = `${(height + 0.001) / ratio}px`;
    const stock = layout.corner(STOCK);
    style.setProperty("--stock", `${stock.x}px ${stock.y}px`);
    style.setProperty("--card-paper", look.paper);
    style.setProperty("--card-back", look.back);
  }
}
