/**
 * Mouse, pen and fingers. What is hit is decided by where the cards belong, not by where they
 * are drawn just now, so that no animation can delay or swallow an input.
 */

import { signal } from "@preact/signals";
import type { Slot } from "../rules/view";
import type { Intents } from "./intents";
import type { Layout, Point } from "./layout";
import { type Place, STOCK, WASTE } from "./piles";
import type { Drag } from "./poses";

const DRAG_STARTS_PX = 5;
/** A card moved less than this share of its width has not left its pile. */
const STILL_HOME = 0.3;
/** A hasty tap slides a little. A slower press that slides was a change of mind. */
const HASTY_TAP_MS = 300;
/** From press to press. Nobody sees a new card and decides to play it in less. */
const DOUBLE_TAP = { ms: 220, mousePx: 6, fingerPx: 16 };

interface Press {
  slot: Slot;
  place: Place;
  /** On the screen. */
  from: Point;
  /** The card's corner on the table when it was pressed. */
  corner: Point;
  at: number;
  /** False for the second half of a double click. */
  mayTap: boolean;
  slid: boolean;
}

const distance = (one: Point, other: Point) => Math.hypot(one.x - other.x, one.y - other.y);

export class Pointers {
  readonly drag = signal<Drag | null>(null);
  /** One for each finger: a thumb may draw while the other holds a card. */
  private readonly presses = new Map<number, Press>();
  /** With the length of the record after it. */
  private lastTap: (Press & { moves: number }) | null = null;

  constructor(
    private readonly intents: Intents,
    private readonly layout: () => Layout,
  ) {}

  down(event: PointerEvent, table: HTMLElement): void {
    if (event.button === 2) this.intents.submit({ type: "send_safe_cards_up" });
    if (event.button !== 0) return;
    const { left, top } = table.getBoundingClientRect();
    const from = pointOf(event);
    const layout = this.layout();
    const hit = layout.hit({ x: from.x - left, y: from.y - top });
    if (hit?.place === STOCK) this.intents.submit({ type: "draw" });
    if (hit?.slot === undefined || hit.place === STOCK) return;

    const { place, slot } = hit;
    const corner = layout.corner(place, layout.piles.at(place).indexOf(slot));
    const mayTap = !this.repeatsTap(event, place);
    const press = { slot, place, from, corner, at: event.timeStamp, mayTap, slid: false };
    this.presses.set(event.pointerId, press);
    // A finger is captured as it is.
    if (event.pointerType !== "touch") table.setPointerCapture(event.pointerId);
  }

  move(event: PointerEvent): void {
    const press = this.presses.get(event.pointerId);
    if (!press) return;
    const point = pointOf(event);
    press.slid ||= distance(point, press.from) > DRAG_STARTS_PX;
    const free = (this.drag.peek()?.slot ?? press.slot) === press.slot;
    if (press.slid && free) this.drag.value = { slot: press.slot, ...carried(press, point) };
  }

  up(event: PointerEvent): void {
    const press = this.presses.get(event.pointerId);
    if (!press) return;
    const point = pointOf(event);
    const layout = this.layout();
    if (distance(point, press.from) > STILL_HOME * layout.card.width) {
      const home = layout.piles.placeOf(press.slot);
      const places = layout.under(carried(press, point)).filter((place) => place !== home);
      if (places.length) this.intents.submit({ type: "drop", slot: press.slot, places });
    } else if (press.mayTap && (!press.slid || event.timeStamp - press.at < HASTY_TAP_MS)) {
      this.tap(press);
    }
    this.cancel(event);
  }

  cancel({ pointerId }: PointerEvent): void {
    if (this.presses.get(pointerId)?.slot === this.drag.peek()?.slot) this.drag.value = null;
    this.presses.delete(pointerId);
  }

  reset(): void {
    this.presses.clear();
    this.drag.value = null;
  }

  private tap(press: Press): void {
    const { slot } = press;
    // Behind a waiting draw, the waste will have another top card by the time this is done.
    const onWaste = this.layout().piles.movable(WASTE).includes(slot);
    this.intents.submit(onWaste ? { type: "tap_pile", place: WASTE } : { type: "tap_card", slot });
    this.lastTap = { ...press, moves: this.layout().piles.view.record.length };
  }

  /** People double-click out of habit, and the second click would play the card beneath. */
  private repeatsTap(event: PointerEvent, place: Place): boolean {
    const last = this.lastTap;
    if (last?.place !== place || last.moves !== this.layout().piles.view.record.length)
      return false;
    const near = event.pointerType === "mouse" ? DOUBLE_TAP.mousePx : DOUBLE_TAP.fingerPx;
    const isQuick = event.timeStamp - last.at < DOUBLE_TAP.ms;
    return (isQuick && distance(pointOf(event), last.from) < near) || isLeaving(last.slot, event);
  }
}

/** Whether the press is on this card, as it sets off from the pile that it no longer lies in. */
function isLeaving(slot: Slot, { target }: PointerEvent): boolean {
  if (!(target instanceof HTMLElement) || target.dataset.slot !== String(slot)) return false;
  return target.getAnimations().some((motion) => motion instanceof CSSTransition);
}

const pointOf = (event: PointerEvent): Point => ({ x: event.clientX, y: event.clientY });

function carried({ corner, from }: Press, to: Point): Point {
  return { x: corner.x + to.x - from.x, y: corner.y + to.y - from.y };
}
