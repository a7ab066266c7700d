/** The one practice game of this device: dealing it, pausing it, taking it up and ending it. */

import { effect, signal } from "@preact/signals";
import { afterPaint } from "../../browser/paint";
import { address, navigate } from "../../browser/router";
import { closeOffer } from "../../session/newcomer";
import { reloadIfDue } from "../../session/release";
import { race } from "../../session/state";
import { notify } from "../../ui/notices";
import type { PracticeGame } from "../../wire/api";
import { me } from "../../wire/me";
import { isReachable } from "../../wire/reach";
import { isRefusal } from "../../wire/refused";
import { t } from "../../words/wording";
import { dealInWords } from "./Clock";
import { type Game, game, outbox } from "./kept";
import { handIn, post, recordOf, within } from "./server";
import { Sitting } from "./sitting";
import { chosen, fetchDeals, isChosen, isInStock, take, type Wish } from "./stock";

/** How long a fresh deal may take, with one in stock and with none. */
const FRESH_MS = { inStock: 1000, otherwise: 4000 };
const SEARCH_MS = 20_000;
const TAB = String(Math.random());

/** The game on this tab's table. Null while it is paused, or on in another tab. */
export const sitting = signal<Sitting | null>(null);
export const isDealing = signal(false);
let isOpen = false;

/** Returns the function that leaves. */
export function arrive(): () => void {
  isOpen = true;
  if (address.peek().searchParams.has("new")) {
    navigate("/practice", { replace: true }); // Or a reload would deal again.
    deal();
  } else playOn();
  return () => {
    isOpen = false;
    pause();
    sitting.value = null;
  };
}

export function playOn(): void {
  const kept = game.now();
  if (kept && sit(kept)) tellOfStart();
  else deal({ takeUp: true });
}

export function pause(): void {
  const own = sitting.peek();
  if (!own || own.won.peek()) return;
  const stopped = save();
  sitting.value = null;
  // If this goes unheard, the server finds that its clock disagrees.
  if (stopped && me.peek()) post("/api/me/practice/pause", recordOf(stopped)).catch(() => {});
}

/** The game on the table ends only once there is another. */
export async function deal({ takeUp = false } = {}): Promise<void> {
  if (isDealing.peek()) return;
  const hasWon = sitting.peek()?.view.peek().won;
  // Another tab has begun a game since the win, and nobody has asked to end that one.
  if (hasWon && game.now()) return playOn();
  isDealing.value = true;
  if (hasWon && (await reloadIfDue())) return;
  const before = game.now()?.deal.race;
  const next = (await fromServer(takeUp)) ?? (await fromStock());
  const ended = save() ?? game.now();
  if (!next) {
    if (ended || sitting.peek()) notify(t("practice.no_deals"));
  } else if (ended && ended.deal.race !== before) {
    sit(ended); // Another tab has dealt meanwhile.
  } else {
    if (ended) handIn(ended);
    sit(next);
  }
  isDealing.value = false;
}

/** Whoever waits for a race to end practises that race's game. */
function wanted(): Wish {
  const awaited = race.peek();
  return awaited && !awaited.results ? { ...chosen(), draw: awaited.rules.draw } : chosen();
}

/** Only such a game can set a best time. */
async function fromServer(takeUp: boolean): Promise<Game | null> {
  const [wish, token] = [wanted(), me.peek()?.token];
  if (!token) return null;
  // The game that the server would offer may be one that has ended here.
  const asked = { ...wish, take_up: takeUp && !outbox.now().length };
  const patience = FRESH_MS[isInStock(wish) ? "inStock" : "otherwise"];
  const reply = within(patience, post<PracticeGame>("/api/me/practice", asked));
  const dealt = await reply.catch(() => null);
  return token === me.peek()?.token ? dealt : null;
}

async function fromStock(): Promise<Game | null> {
  const wish = wanted();
  if (!isInStock(wish) && isReachable.peek()) {
    await Promise.race([within(SEARCH_MS, fetchDeals(wish, 1)), outOfReach()]).catch(() => {});
  }
  const deal = take(wish);
  if (!deal) return null;
  if (!isChosen(deal, wish)) notify(t("practice.other_kind", { kind: dealInWords(deal) }));
  return { deal, moves: [], times_ms: [], played_ms: 0, offline: true };
}

function outOfReach(): Promise<void> {
  return new Promise((resolve) => {
    const stop = isReachable.subscribe((is) => is || resolve());
    setTimeout(stop, SEARCH_MS);
  });
}

/** False if what was stored is no game, and has been dropped. */
function sit(at: Game): boolean {
  let own: Sitting;
  try {
    own = new Sitting(at);
  } catch {
    game.set(null);
    return false;
  }
  game.set({ ...at, tab: TAB });
  closeOffer();
  sitting.value = own;
  if (!isOpen || document.hidden) pause();
  return true;
}

/** Another device may have played on, or ended the game. Moves made here meanwhile come first. */
async function tellOfStart(): Promise<void> {
  const own = sitting.peek();
  if (!own || !me.peek()) return;
  const { moves } = own.from;
  const isUntouched = () => sitting.peek() === own && own.game.moves.length === moves.length;
  try {
    const heard = await post<PracticeGame>("/api/me/practice/resume", recordOf(own.from));
    const hasEndedHere = outbox.now().some(({ ticket }) => ticket === heard.deal.ticket);
    if (heard.moves.length > moves.length && isUntouched() && !hasEndedHere) sit(heard);
  } catch (fault) {
    own.offline = true;
    if (!isRefusal(fault, "race_over") || sitting.peek() !== own) return;
    notify(t("practice.ended_elsewhere"));
    if (!isUntouched()) return;
    game.set(null);
    deal({ takeUp: true });
  }
}

/** Null if the game is not this tab's to write. */
function save(): Game | null {
  const own = sitting.peek();
  if (!own || game.now()?.tab !== TAB) return null;
  const now = { ...own.game, tab: TAB };
  game.set(now);
  return now;
}

effect(() => {
  const own = sitting.value;
  return own?.view.subscribe(({ won }) => {
    if (!won) return afterPaint(save);
    if (game.now()?.tab !== TAB) return;
    game.set(null); // First, to make room in storage that is full.
    handIn(own.game);
  });
});

// Another tab has taken the game, or its player has signed out.
game.signal.subscribe((kept) => {
  if (kept?.tab !== TAB && !sitting.peek()?.view.peek().won) sitting.value = null;
});

document.addEventListener("visibilitychange", () => document.hidden && pause());
addEventListener("pagehide", pause);
