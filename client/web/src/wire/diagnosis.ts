/** Why the websocket will not open. A browser keeps that from the page, so it asks over HTTP. */

import type { ApiError } from "./api";
import { fetchBriefly } from "./reach";

export type Obstacle = "unreachable" | "server_away" | "no_websocket" | "wrong_origin";

/** A proxy has answered, so the trouble lies beyond it. From 520 on, they are Cloudflare's. */
export function isServerAway({ status }: Response): boolean {
  return (status >= 502 && status <= 504) || (status >= 520 && status <= 530);
}

export class Diagnosis {
  private failures = 0;
  private suspect: Obstacle | null = null;

  opened(): void {
    this.failures = 0;
    this.suspect = null;
  }

  /**
   * A handshake has failed. Gives the obstacle once it has been found both before and after one,
   * since a server that has only just come back also answers HTTP after a failed handshake.
   */
  async failed(): Promise<Obstacle | null> {
    if (++this.failures < 2) return null;
    const before = this.suspect;
    const found = await probe();
    if (this.failures === 0) return null;
    this.suspect = found;
    return found === before ? found : null;
  }
}

/** A POST to the socket's own path meets the same proxy rules, and carries the same `Origin`. */
async function probe(): Promise<Obstacle> {
  const response = await fetchBriefly("/ws", { method: "POST" });
  if (response && isServerAway(response)) return "server_away";
  if (!response || response.status >= 500) return "unreachable";
  const refusal: ApiError | null = await response.json().catch(() => null);
  return refusal?.reason === "wrong_origin" ? "wrong_origin" : "no_websocket";
}
