/** The 52 cards' elements. Each is kept all game, and a move writes only to those that changed. */

import { lookFor } from "../cards/look";
import { cellPosition, SHEET_SIZE, sheetFor } from "../cards/sheet";
import { type Card, DECK_SIZE } from "../game/notation";
import type { Pile, Slot } from "../game/view";
import { reducedMotion } from "../preferences";
import type { Layout } from "./layout";
import { nameOf, STOCK } from "./piles";
import { devicePixels, pinchZoom, pixelRatio, toDevicePixel } from "./pixels";
import { type Drag, type Pose, posesFor, wreathOf } from "./poses";

/** All that the drawing of the cards depends on. */
export interface Scene {
  layout: Layout;
  drag?: Drag | null;
  /** Picked up by the keyboard, or pointed out by a hint. */
  marked?: Pile;
  /** These shake each time that the array is a new one. */
  shaken?: Pile | undefined;
  wreath?: boolean;
}

const SHAKE = { transform: [0, -9, 8, -5, 3, 0].map((percent) => `translateX(${percent}%)`) };
const FLIP = { transform: ["scaleX(0.1)", "none"], easing: "ease-out" };
/** A motion's first frame shows no change yet, so each begins this far in. */
const HEAD_START_MS = 16;
/** The last sheet is stretched while a window is resized, until the size has held this long. */
const RESIZED_MS = 120;

export class CardElements {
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
    if (shaken !== this.shaken) for (const slot of shaken ?? []) this.cards[slot]?.play(SHAKE, 260);
    this.shaken = shaken;
  }

  /** The cards inherit their size and their sheet from the parent. */
  private fit(layout: Layout): void {
    const look = lookFor(layout.print);
    const [width, height] = [devicePixels(layout.card.width), devicePixels(layout.card.height)];
    const [ratio, zoom, stock] = [pixelRatio.value, pinchZoom.value, layout.corner(STOCK)];
    const wanted = JSON.stringify([look, width, height, ratio, zoom, stock]);
    if (wanted === this.fitted) return;
    const { style, dataset } = this.parent;
    const drawSheet = async () => {
      const sheet = wanted === this.fitted && (await sheetFor(look, width * zoom, height * zoom));
      if (wanted !== this.fitted) return;
      style.backgroundImage = `url("${sheet}")`;
      dataset.sheet = `${look.print} ${width * zoom}x${height * zoom}`;
    };
    setTimeout(drawSheet, this.fitted ? RESIZED_MS : 0);
    this.fitted = wanted;
    // Laid out anew, on the pixels of what may be another screen.
    this.poses = this.poses.map((pose) => ({ ...pose }));
    // Browsers round a length down, which must not cost the card a row of pixels.
    style.width = `${(width + 0.001) / ratio}px`;
    style.height = `${(height + 0.001) / ratio}px`;
    style.setProperty("--stock", `${stock.x}px ${stock.y}px`);
    style.setProperty("--card-paper", look.paper);
    style.setProperty("--card-back", look.back);
    delete dataset.sheet;
  }
}

class CardElement {
  readonly element = document.createElement("div");
  private pose: Pose | undefined;
  private card: Card | null = null;
  private marked = false;
  /** What the element has been told, by attribute or style, so that nothing is written twice. */
  private readonly written = new Map<string, string>();

  constructor(slot: Slot) {
    this.element.className = "playing-card table-card";
    this.element.dataset.slot = String(slot);
    this.element.style.backgroundSize = SHEET_SIZE;
  }

  /** `card` is null while the back shows, and while the face is on its way from the server. */
  show(pose: Pose, card: Card | null, marked: boolean): void {
    if (pose === this.pose && card === this.card && marked === this.marked) return;
    const turns = this.pose !== undefined && card !== this.card;
    this.pose = pose;
    this.card = card;
    this.marked = marked;

    this.write("data-pile", nameOf(pose.place));
    this.write("data-index", String(pose.index));
    this.write("data-lie", pose.lie);
    this.write("data-card", card ?? "");
    this.write("data-awaited", pose.faceUp && !card ? "true" : "");
    this.write("data-marked", marked ? "true" : "");
    this.write("background-position", cellPosition(card, pose.lie === "fanned"));
    this.write("translate", `${toDevicePixel(pose.x)}px ${toDevicePixel(pose.y)}px`);
    this.write("rotate", pose.turn ? `${pose.turn}turn` : "");
    this.write("scale", pose.scale === 1 ? "" : String(pose.scale));
    this.write("z-index", String(pose.layer));
    this.write("transition-delay", `${pose.delayMs - HEAD_START_MS}ms`);
    this.write("animation-delay", `${dealOrder(pose) * 8}ms`);
    if (turns) this.play(FLIP, 140);
  }

  play(motion: PropertyIndexedKeyframes, ms: number): void {
    if (!reducedMotion.peek() && this.pose?.lie !== "buried") this.element.animate(motion, ms);
  }

  /** An empty value takes it away. */
  private write(name: string, value: string): void {
    if ((this.written.get(name) ?? "") === value) return;
    this.written.set(name, value);
    if (!name.startsWith("data-")) this.element.style.setProperty(name, value);
    else if (value) this.element.setAttribute(name, value);
    else this.element.removeAttribute(name);
  }
}

/** Cards are dealt row by row, and each row is one shorter than the last. */
const dealOrder = ({ place, index }: Pose) => (index * (13 - index)) / 2 + place;
