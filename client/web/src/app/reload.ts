/** A page that is not the one that its server hands out reloads itself, between games. */

import { fetchPath } from "../browser/basePath";
import { address } from "../browser/router";
import { readInTab, writeInTab } from "../browser/storage";
import { exit, race, room } from "../session/state";
import { isIdle, welcome } from "../wire/connection";

const CHECK_MS = 1000;
const TRIED = "kabal/1/reloaded-for";
/** A table of any kind, a question, something being typed, or a button at work. */
const IN_USE = ".stage, dialog[open], :is(input, textarea):focus, [aria-busy=true]";

/** Missing under Vite's own server, which does its own reloading. */
const ownBuild = document.querySelector<HTMLMetaElement>("meta[name=build]")?.content;

export function reloadWhenOutdated(): void {
  let timer = 0;
  welcome.subscribe((greeting) => {
    clearInterval(timer);
    const build = greeting?.page;
    if (!build || !ownBuild || build === ownBuild || triedBuilds().includes(build)) return;
    timer = window.setInterval(async () => {
      // Reloading with no network would leave only the browser's error page.
      if (!isBetweenGames() || !(await isServed()) || !isBetweenGames()) return;
      clearInterval(timer);
      if (noteTry(build)) location.reload();
    }, CHECK_MS);
  });
}

function isBetweenGames(): boolean {
  const isRacing = race.peek() && !race.peek()?.results;
  // Only the room's own page joins it again after a reload.
  const wouldLoseRoom = room.peek() && !address.peek().pathname.startsWith("/r/");
  // Joining again would take the seat from the device that is playing now.
  if (exit.peek() === "seat_taken") return false;
  return isIdle.peek() && !isRacing && !wouldLoseRoom && !document.querySelector(IN_USE);
}

async function isServed(): Promise<boolean> {
  const response = await fetchPath("/", { method: "HEAD", cache: "no-store" }).catch(() => null);
  return response?.ok ?? false;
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
