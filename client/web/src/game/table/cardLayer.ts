/** The 52 cards of one table, drawn straight to the page. */

import { type Look, lookFor } from "../cards/look";
import { drawSheet, readySheet, type Sheet } from "../cards/sheet";
import { DECK_SIZE } from "../rules/notation";
import type { Pile } from "../rules/view";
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

/** A sheet is drawn once a size has held this long. While a window is resized, the last is stretched. */
const SETTLED_MS = 120;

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
    const looks = `${look.print} ${look.back} ${look.inks}`;
    const wanted = `${looks} ${width} ${height} ${ratio} ${zoom}`;
    if (wanted === this.fitted) return;
    const { style, dataset } = this.parent;
    const cell = [width * zoom, height * zoom] as const;
    const show = (sheet: Sheet) => {
      if (wanted !== this.fitted) return;
      this.useSheet(sheet, look);
      dataset.sheet = `${look.print} ${cell.join("x")}`;
    };
    const isNewLook = !this.fitted.startsWith(looks);
    const ready = readySheet(look, ...cell);
    this.fitted = wanted;
    delete dataset.sheet;
    if (ready !== undefined) show(ready);
    else {
      if (isNewLook) this.useSheet(null, look);
      setTimeout(() => wanted === this.fitted && drawSheet(look, ...cell).then(show), SETTLED_MS);
    }
    // Each card is put down anew, on the pixels of what may be another screen.
    this.poses = this.poses.map((pose) => ({ ...pose, x: Number.NaN }));
    // Browsers round a length down, which must not cost the card a row of pixels.
    style.width = `${(width + 0.001) / ratio}px`;
    style.height = `${(height + 0.001) / ratio}px`;
    const stock = layout.corner(STOCK);
    style.setProperty("--stock", `${stock.x}px ${stock.y}px`);
    style.setProperty("--card-paper", look.paper);
  }

  private useSheet(sheet: Sheet, look: Look): void {
    this.parent.style.backgroundImage = sheet ? `url("${sheet}")` : "";
    for (const card of this.cards) card.useOwnImage(sheet ? null : look);
  }
}
