/** Pausing practice. The cards go at once, and the server is told as soon as it can be. */

import { computed, effect, signal } from "@preact/signals";
import { readInTab, remembered, wasReloaded, writeInTab } from "../browser/storage";
import { notifyFault } from "../ui/notices";
import { serverNow } from "../wire/clock";
import { onLost, request, requestAhead } from "../wire/connection";
import { isRefusal } from "../wire/refused";
import { play, race } from "./state";

const RELOADED_IN = "kabal/1/reloaded-in";

/** Stored, since the page may be killed before the server has heard of it. */
const stopped = remembered<{ race: string; at: number } | null>("pause", null);
/** The game that is being played in this tab, which only the player or a hidden page stops. */
let playing: string | null = null;
/** On this connection. */
let hasTold = false;
const isResuming = signal(false);

const unfinished = computed(() => {
  const game = race.value;
  return game?.can_pause && !game.results && !game.seats[0]?.finish ? game : null;
});

export const canPause = computed(() => !!unfinished.value && !play.value?.view.value.won);

/** When the clock stopped, or null while it runs. */
export const pausedAt = computed(() => {
  const [game, own] = [unfinished.value, stopped.value];
  return game && own?.race === game.id ? (game.paused_at ?? own.at) : null;
});

export function pause(): void {
  const game = unfinished.peek();
  if (!game || !canPause.peek() || pausedAt.peek() !== null) return;
  playing = null;
  stopped.value = { race: game.id, at: Math.round(serverNow()) };
  tellServer();
}

/** The cards come back only when the server's clock runs, so that no time is lost or gained. */
export async function resume(): Promise<void> {
  const game = unfinished.peek();
  if (!game || isResuming.peek()) return;
  isResuming.value = true;
  try {
    await request({ type: "resume", race: game.id });
    playing = game.id;
    stopped.value = null;
  } finally {
    isResuming.value = false;
  }
  if (document.hidden) pause();
}

function tellServer(): void {
  const own = stopped.peek();
  if (!own) return;
  // Ahead of moves that have waited for the connection, or their times would hold the pause.
  const asked = requestAhead({ type: "pause", ...own });
  hasTold = asked !== null;
  asked?.catch((fault) => {
    if (!isRefusal(fault, "busy") || stopped.peek() !== own) return;
    playing = own.race;
    stopped.value = null;
    notifyFault(fault);
  });
}

onLost(() => {
  hasTold = false;
});

/** A reload hides the page too, but the player has not stopped. */
function playOnAfterReload(): void {
  const game = readInTab(RELOADED_IN);
  writeInTab(RELOADED_IN, null);
  if (game && wasReloaded()) [playing, stopped.value] = [game, null];
  const note = () => writeInTab(RELOADED_IN, playing ?? "");
  effect(() => {
    // Only in a game, since a browser keeps no page with this listener for its Back button.
    if (!canPause.value) return;
    addEventListener("beforeunload", note);
    return () => removeEventListener("beforeunload", note);
  });
}

playOnAfterReload();

let before = unfinished.peek();
unfinished.subscribe((game) => {
  if (before && before.id !== game?.id) [playing, hasTold] = [null, false];
  const isArriving = before?.id !== game?.id;
  before = game;
  if (!game) return;
  if (stopped.peek()?.race === game.id) {
    // A move that had waited ends the pause, which is then asked for again.
    if (!hasTold || (game.paused_at === null && !isResuming.peek())) tellServer();
  } else if (game.paused_at === null) {
    playing = game.id;
    if (document.hidden && !isResuming.peek()) pause();
  } else if (playing === game.id && isArriving) {
    // The page was hidden only to be reloaded.
    requestAhead({ type: "resume", race: game.id })?.catch(() => {});
  } else {
    playing = null;
    stopped.value = { race: game.id, at: game.paused_at };
    hasTold = true;
  }
});

document.addEventListener("visibilitychange", () => document.hidden && pause());
