/**
 * Mouse, pen and fingers. What is hit is decided by where the cards belong, not by where they
 * are drawn just now, so that no animation can delay or swallow an input.
 */

import { signal } from "@preact/signals";
import { partsOf } from "../game/notation";
import type { Slot } from "../game/view";
import type { Intents } from "./intents";
import type { Layout, Point } from "./layout";
import { STOCK } from "./piles";
import type { Drag } from "./poses";

const DRAG_STARTS_PX = 5;
/** A card moved less than this share of its width has not left its pile. */
const STILL_HOME = 0.3;
/** A hasty tap slides a little. A slower press that slides was a change of mind. */
const HASTY_TAP_MS = 300;
const DOUBLE_TAP = { ms: 350, mousePx: 6, fingerPx: 16 };

interface Press {
  slot: Slot;
  from: Point;
  /** The card's corner when it was pressed. */
  corner: Point;
  at: number;
  /** False for the second half of a double click, and for a card that is still landing. */
  mayTap: boolean;
  slid: boolean;
}

const distance = (one: Point, other: Point) => Math.hypot(one.x - other.x, one.y - other.y);

export class Pointers {
  readonly drag = signal<Drag | null>(null);
  /** One for each finger: a thumb may draw while the other holds a card. */
  private readonly presses = new Map<number, Press>();
  private lastTap: (Point & { at: number; moves: number }) | null = null;

  constructor(
    private readonly intents: Intents,
    private readonly layout: () => Layout,
  ) {}

  down(event: PointerEvent, table: HTMLElement): void {
    if (event.button === 2) this.intents.sendSafeCardsUp();
    if (event.button !== 0) return;
    const point = pointOf(event, table);
    const layout = this.layout();
    const hit = layout.hit(point);
    if (hit?.place === STOCK) this.intents.draw();
    if (hit?.slot === undefined || hit.place === STOCK) return;

    const { place, slot } = hit;
    const flying = this.flying(table);
    const inTheWay = flying.find((card) => card.contains(event.target as Node));
    const landing = flying.some((card) => card.dataset.slot === String(slot));
    if (inTheWay && !landing) return;
    const corner = layout.corner(place, layout.piles.at(place).indexOf(slot));
    const mayTap = !landing && !this.repeatsTap(event, point);
    const press = { slot, from: point, corner, at: event.timeStamp, mayTap, slid: false };
    this.presses.set(event.pointerId, press);
    table.setPointerCapture(event.pointerId);
  }

  move(event: PointerEvent, table: HTMLElement): void {
    const press = this.presses.get(event.pointerId);
    if (!press) return;
    const point = pointOf(event, table);
    press.slid ||= distance(point, press.from) > DRAG_STARTS_PX;
    const free = (this.drag.peek()?.slot ?? press.slot) === press.slot;
    if (press.slid && free) this.drag.value = { slot: press.slot, ...carried(press, point) };
  }

  up(event: PointerEvent, table: HTMLElement): void {
    const press = this.presses.get(event.pointerId);
    if (!press) return;
    this.cancel(event);
    const point = pointOf(event, table);
    const layout = this.layout();
    if (distance(point, press.from) > STILL_HOME * layout.card.width) {
      const home = layout.piles.placeOf(press.slot);
      const places = layout.under(carried(press, point)).filter((place) => place !== home);
      if (places.length) this.intents.drop(press.slot, places);
    } else if (press.mayTap && (!press.slid || event.timeStamp - press.at < HASTY_TAP_MS)) {
      this.intents.tap(press.slot);
      this.lastTap = {
        ...point,
        at: event.timeStamp,
        moves: this.intents.piles.view.record.length,
      };
    }
  }

  cancel({ pointerId }: PointerEvent): void {
    if (this.presses.get(pointerId)?.slot === this.drag.peek()?.slot) this.drag.value = null;
    this.presses.delete(pointerId);
  }

  reset(): void {
    this.presses.clear();
    this.drag.value = null;
  }

  /** People double-click out of habit, and the second click would play the card beneath. */
  private repeatsTap(event: PointerEvent, point: Point): boolean {
    const last = this.lastTap;
    if (last?.moves !== this.intents.piles.view.record.length) return false;
    const near = event.pointerType === "mouse" ? DOUBLE_TAP.mousePx : DOUBLE_TAP.fingerPx;
    return event.timeStamp - last.at < DOUBLE_TAP.ms && distance(point, last) < near;
  }

  /** The cards of the last move that have not landed yet. */
  private flying(table: HTMLElement): HTMLElement[] {
    const { piles } = this.intents;
    const card = partsOf(piles.view.record.at(-1) ?? "")?.card;
    return (card ? piles.runFrom(piles.view.faces.indexOf(card)) : [])
      .flatMap((slot) => table.querySelector<HTMLElement>(`[data-slot="${slot}"]`) ?? [])
      .filter((card) => card.getAnimations().some((motion) => motion instanceof CSSTransition));
  }
}

function pointOf(event: PointerEvent, table: HTMLElement): Point {
  const { left, top } = table.getBoundingClientRect();
  return { x: event.clientX - left, y: event.clientY - top };
}

function carried({ corner, from }: Press, to: Point): Point {
  return { x: corner.x + to.x - from.x, y: corner.y + to.y - from.y };
}
