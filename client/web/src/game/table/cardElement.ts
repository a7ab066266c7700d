/** One card's element. It is kept all game, and written to only where it changes. */

import { afterPaint } from "../../browser/paint";
import { reducedMotion } from "../../browser/preferences";
import { artOf, imageOf } from "../cards/art";
import type { Look } from "../cards/look";
import { cellPosition, SHEET_SIZE } from "../cards/sheet";
import type { Card } from "../rules/notation";
import type { Slot } from "../rules/view";
import { nameOf, STOCK, WASTE } from "./piles";
import { toDevicePixel } from "./pixels";
import type { Pose } from "./poses";

const SHAKE = { transform: [0, -9, 8, -5, 3, 0].map((percent) => `translateX(${percent}%)`) };
const FLIP = { transform: ["scaleX(0.1)", "none"], easing: "ease-out" };
/** A motion's first frame shows no change yet, so each begins this far in. */
const HEAD_START_MS = 16;

interface State {
  pose: Pose;
  /** Null while the back shows, and while the face is on its way from the server. */
  card: Card | null;
  marked: boolean;
}

export class CardElement {
  readonly element = document.createElement("div");
  private state: State | undefined;
  private drawn: State | undefined;
  private ownLook: Look | null = null;
  /** What the element has been told, by attribute or style, so that nothing is written twice. */
  private readonly written: Record<string, string> = {};

  constructor(slot: Slot) {
    this.element.className = "playing-card table-card";
    this.element.dataset.slot = String(slot);
  }

  show(pose: Pose, card: Card | null, marked: boolean): void {
    const before = this.state;
    if (before?.pose === pose && before.card === card && before.marked === marked) return;
    this.state = { pose, card, marked };
    // No style depends on these three, so they cost the frame nothing.
    this.setAttribute("data-pile", nameOf(pose.place));
    this.setAttribute("data-index", String(pose.index));
    this.setAttribute("data-card", card ?? "");
    this.setAttribute("data-awaited", pose.faceUp && !card ? "true" : "");
    if (!before) this.setStyle("animation-delay", `${dealOrder(pose) * 8}ms`);
    if (this.drawn && staysOutOfSight(this.drawn.pose, pose)) afterPaint(this.draw);
    else this.draw();
  }

  /** While there is no sheet, a card has an image of its own: as sharp, but slower to turn. */
  useOwnImage(look: Look | null): void {
    this.ownLook = look;
    if (this.drawn) this.drawFace(this.drawn);
  }

  shake(): void {
    this.animate(SHAKE, 260);
  }

  private readonly draw = (): void => {
    const { state, drawn } = this;
    if (!state || state === drawn) return;
    this.drawn = state;
    const { pose, card, marked } = state;
    this.setAttribute("data-lie", pose.lie);
    this.setAttribute("data-marked", marked ? "true" : "");
    this.drawFace(state);
    this.setStyle("translate", `${toDevicePixel(pose.x)}px ${toDevicePixel(pose.y)}px`);
    this.setStyle("rotate", pose.turn ? `${pose.turn}turn` : "");
    this.setStyle("scale", pose.scale === 1 ? "" : String(pose.scale));
    this.setStyle("z-index", String(pose.layer));
    // A delayed change of layer keeps the main thread drawing, and a draw does not need one.
    const delay = pose.delayMs - HEAD_START_MS;
    this.setStyle("transition-delay", `${pose.place === WASTE ? 0 : delay}ms, ${delay}ms`);
    // A card that is drawn flies face up, to be read the sooner.
    if (drawn?.pose.place === pose.place && card !== drawn.card) this.animate(FLIP, 140);
  };

  private drawFace({ card, pose }: State): void {
    const [look, isFanned] = [this.ownLook, pose.lie === "fanned"];
    const own = look && imageOf(artOf(card, look, isFanned), look);
    this.setStyle("background-image", own ? `url("${own}")` : "");
    this.setStyle("background-size", own ? "100% 100%" : SHEET_SIZE);
    this.setStyle("background-position", cellPosition(card, isFanned));
  }

  private animate(motion: PropertyIndexedKeyframes, ms: number): void {
    if (reducedMotion.peek() || this.state?.pose.lie === "buried") return;
    this.element.animate(motion, ms);
  }

  /** An empty value takes it away. */
  private setAttribute(name: string, value: string): void {
    if (!this.isNew(name, value)) return;
    if (value) this.element.setAttribute(name, value);
    else this.element.removeAttribute(name);
  }

  private setStyle(name: string, value: string): void {
    if (this.isNew(name, value)) this.element.style.setProperty(name, value);
  }

  private isNew(name: string, value: string): boolean {
    const before = this.written[name] ?? "";
    this.written[name] = value;
    return value !== before;
  }
}

/** Most of the cards that a draw changes are only being covered, which can wait for a frame. */
function staysOutOfSight(before: Pose, after: Pose): boolean {
  // The stock's next card lies under those that are only setting off.
  if (after.place === STOCK && before.place === STOCK) return true;
  if (after.lie !== "stacked" && after.lie !== "buried") return false;
  if (before.lie === "dragged") return false;
  return before.place === after.place || (before.lie === "buried" && after.lie === "buried");
}

/** Cards are dealt row by row, and each row is one shorter than the last. */
const dealOrder = ({ place, index }: Pose) => (index * (13 - index)) / 2 + place;
