/** A page that is not the one that its server hands out reloads itself, between games. */

import { onRoomPage, reloadFromServer } from "../browser/router";
import { readInTab, writeInTab } from "../browser/storage";
import { dropKeptPage, isPageKept, keepPage, ownBuild } from "../browser/worker";
import { onStage } from "../ui/notices";
import { isIdle, welcome } from "../wire/connection";
import { doubtServer, fetchBriefly, isReachable, reach } from "../wire/reach";
import { exit, race, room } from "./state";

const CHECK_MS = 1000;
const TRIED = "kabal/1/reloaded-for";
/** A table of any kind, a question, something being typed, or a button at work. */
const IN_USE =
  ".stage, .tv-clock, .viewer, dialog[open], :is(input, textarea):focus, [aria-busy=true]";

/** Something else has moved in at this address, and the kept page must not hide it. */
const OF_ANOTHER_SITE = "other";
/** The first load has the link to itself for this long. */
const KEEP_AFTER_MS = 1500;

/** The build that waits to take this page's place. */
let due: string | null = null;
let timer = 0;

export function stayUpToDate(): void {
  welcome.subscribe((greeting) => hearOf(greeting?.page));
  // A page from the cache, or one that has lain in a pocket, may be old and have no socket.
  const look = async () => {
    // Each try at a lock may make the browser ask for the password.
    if (document.hidden || reach.peek() === "locked") return;
    if (isPageKept()) await hearOf(await servedBuild());
    if (isReachable.peek() && !due) keepPage();
  };
  setTimeout(() => isReachable.subscribe(look), KEEP_AFTER_MS);
  document.addEventListener("visibilitychange", look);
}

async function hearOf(build?: string | null): Promise<void> {
  if (!build || build === due) return;
  due = null;
  if (!ownBuild || build === ownBuild || triedBuilds().includes(build)) return;
  // The new files come while the game goes on, so that the reload is quick and they are kept.
  await (build === OF_ANOTHER_SITE ? dropKeptPage() : keepPage());
  due = build;
  clearInterval(timer);
  timer = window.setInterval(() => reloadIfDue(isScreenInUse), CHECK_MS);
}

/** A screen that goes from game to game calls this between two. True if the page is going. */
export async function reloadIfDue(isInUse = () => false): Promise<boolean> {
  const build = due;
  const mayReload = () => build === due && isBetweenGames() && !isInUse();
  // Reloading with no network would leave only the browser's error page.
  if (!build || !mayReload() || !(await servedBuild()) || !mayReload()) return false;
  due = null;
  if (!noteTry(build)) return false;
  reloadFromServer();
  return true;
}

function isScreenInUse(): boolean {
  return onStage.peek() || document.querySelector(IN_USE) !== null;
}

function isBetweenGames(): boolean {
  const isRacing = race.peek() && !race.peek()?.results;
  // Only the room's own page joins it again after a reload.
  const wouldLoseRoom = room.peek() && !onRoomPage.peek();
  // Joining again would take the seat from the device that is playing now.
  if (exit.peek() === "seat_taken") return false;
  const isAnswered = isReachable.peek() || due === OF_ANOTHER_SITE;
  return isAnswered && isIdle.peek() && !isRacing && !wouldLoseRoom;
}

async function servedBuild(): Promise<string | null> {
  const response = await fetchBriefly("/", { method: "HEAD", cache: "no-store" });
  if (response?.ok) return response.headers.get("Kabal-Page") ?? OF_ANOTHER_SITE;
  doubtServer();
  return null;
}

/**
 * A tab reloads once for each build, since a cache or a second node may hand out the old page
 * again. False when that has been done, or cannot be remembered.
 */
function noteTry(build: string): boolean {
  const tried = triedBuilds();
  return !tried.includes(build) && writeInTab(TRIED, [...tried, build].join(" "));
}

function triedBuilds(): string[] {
  return readInTab(TRIED)?.split(" ") ?? [];
}
