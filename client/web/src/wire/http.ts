import { effect, untracked } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { fetchPath } from "../browser/basePath";
import { invitation, isUninvited } from "../browser/invitation";
import type { ApiError, Me, SignedIn } from "./api";
import { isServerAway } from "./diagnosis";
import { isBanned, me, signOut } from "./me";
import { doubtServer, heardFromServer, isReachable } from "./reach";
import { CUT_OFF, NotConnected, Refused } from "./refused";

/** There `banned` is said of someone else. */
const OPERATORS = "/api/operator";
const SLOW_MS = 2000;
const MOST_KEPT_ALIVE = 30_000;

/** Call the HTTP API as this player. A body is sent as JSON, and a refusal throws `Refused`. */
export async function api<Reply>(path: string, method = "GET", body?: object): Promise<Reply> {
  const headers = new Headers();
  const token = me.peek()?.token;
  // `Authorization` is left to the browser, which may have a proxy's password to put there.
  if (token) headers.set("Kabal-Token", token);
  const invite = invitation.peek();
  if (invite) headers.set("Kabal-Invite", invite);
  if (!document.hidden) headers.set("Kabal-Looking", "1"); // The server then pushes nothing.
  if (body) headers.set("Content-Type", "application/json");
  const text = body && JSON.stringify(body);
  // What a page says as it is closed must outlive it, which browsers allow for a small body.
  const keepalive = document.hidden && !!text && text.length < MOST_KEPT_ALIVE;
  const response = await answerTo(path, { method, headers, body: text, keepalive });
  const reply = response.status === 204 ? null : await response.json();
  if (response.ok) return reply;
  const { reason, detail, causes }: ApiError = reply;
  if (reason === "not_invited" && token === me.peek()?.token && invite === invitation.peek()) {
    signOut(); // A token that still worked would have let us in.
    isUninvited.value = true;
  }
  if (reason === "bad_token" && token === me.peek()?.token) signOut();
  if (reason === "banned" && token === me.peek()?.token && !path.startsWith(OPERATORS)) {
    isBanned.value = true;
  }
  throw new Refused(reason, detail, causes);
}

/** The server's own answer. Whatever else comes, or a long wait, puts the server in doubt. */
async function answerTo(path: string, init: RequestInit): Promise<Response> {
  const slow = setTimeout(doubtServer, SLOW_MS);
  const response = await fetchPath(path, init).catch(() => null);
  clearTimeout(slow);
  // A proxy's own pages are not JSON.
  if (response?.status === 204 || response?.headers.get("Content-Type")?.includes("json")) {
    heardFromServer();
    return response;
  }
  doubtServer();
  throw new NotConnected(response && isServerAway(response) ? "server_away" : "unreachable");
}

/** The reply to a GET, once it has come. It stays on screen while `reload` fetches a newer one. */
export function useApi<Reply>(path: string | null) {
  const [got, setGot] = useState<{ path?: string; reply?: Reply; fault?: unknown }>({});
  const [round, setRound] = useState(0);
  useEffect(() => {
    if (path === null) return;
    let wanted = true;
    api<Reply>(path).then(
      (reply) => wanted && setGot({ path, reply }),
      (fault) => wanted && setGot({ path, fault }),
    );
    return () => {
      wanted = false;
    };
  }, [path, round]);
  const { reply, fault } = got.path === path ? got : {};
  const reload = () => setRound((count) => count + 1);
  const isCutOff = path !== null && !reply && !(fault instanceof Refused) && !isReachable.value;
  // A screen says so though its request still hangs, and asks again when the server is back.
  useEffect(() => {
    if (isCutOff) return () => void (isReachable.peek() && reload());
  }, [isCutOff]);
  return { reply, fault: isCutOff ? CUT_OFF : fault, reload };
}

/**
 * Keep the token and the server's cookie in step. Safari may clear a page's storage after a week
 * away, and the cookie then brings the player back.
 */
export async function syncCookie(): Promise<void> {
  const [asked, invite] = [me.peek(), invitation.peek()];
  const token = asked?.token;
  const reply = await api<Me>("/api/me").catch(() => null);
  const known = me.peek();
  // The cookie may have let us in where an older link would not, and a socket sends no cookie.
  if (reply?.invite && invite === invitation.peek()) invitation.value = reply.invite;
  if (reply) isUninvited.value = false;
  if (known && known !== asked) return;
  if (reply) isBanned.value = Boolean(reply.banned);
  if (reply && !reply.player && !reply.banned && token) signOut();
  if (!reply?.player) return;
  // Another device may have renamed the player, or the operator merged them.
  if (!isSame(known, reply.player) && (known || !token)) me.value = reply.player;
  invitation.value = null;
}

export function isSame(known: SignedIn | null, { player, name, token }: SignedIn): boolean {
  return known?.player === player && known.name === name && known.token === token;
}

// Either may let in a browser that was turned away.
effect(() => {
  if ((me.value || invitation.value) && isUninvited.value) untracked(syncCookie);
});
