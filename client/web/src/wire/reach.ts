/** Whether the server can be reached now. It needs no name and no socket. */

import { computed, signal } from "@preact/signals";
import { fetchPath } from "../browser/basePath";

/** "locked" is a proxy that wants its password, or its own sign-in, before it lets us through. */
type Reach = "there" | "away" | "locked";

const PATIENCE_MS = 4000;
const AGAIN_MS = 2000;

export const reach = signal<Reach>("there");

/** True until the server is known to be out of reach. It turns true again by itself. */
export const isReachable = computed(() => reach.value === "there");

let isAsking = false;
let answers = 0;
let timer = 0;

export function heardFromServer(): void {
  answers++;
  clearTimeout(timer);
  reach.value = "there";
}

/** Something has failed or is slow. That alone proves nothing, so the server is asked. */
export async function doubtServer(): Promise<void> {
  if (isAsking) return;
  isAsking = true;
  const before = answers;
  const found = await probe();
  isAsking = false;
  if (found === "there" || answers > before) return heardFromServer();
  reach.value = found;
  clearTimeout(timer);
  // Each try at a lock may make the browser ask for the password.
  if (found === "away") timer = window.setTimeout(askIfAway, AGAIN_MS);
}

/** Null when nothing answers in time. */
export function fetchBriefly(path: string, init: RequestInit): Promise<Response | null> {
  const limit = new AbortController();
  setTimeout(() => limit.abort(), PATIENCE_MS);
  return fetchPath(path, { ...init, signal: limit.signal }).catch(() => null);
}

async function probe(): Promise<Reach> {
  const response = await fetchBriefly("/healthz", { cache: "no-store", redirect: "manual" });
  if (!response) return "away";
  if (response.ok) return "there";
  return response.status === 401 || response.type === "opaqueredirect" ? "locked" : "away";
}

function askIfAway(): void {
  if (reach.peek() === "away" && !document.hidden) doubtServer();
}

globalThis.document?.addEventListener("visibilitychange", askIfAway);
globalThis.addEventListener?.("online", askIfAway);
globalThis.addEventListener?.("offline", doubtServer);
