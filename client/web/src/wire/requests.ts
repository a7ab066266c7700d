/** The requests that have no answer yet: when each may be sent, and how one is taken back. */

import { computed, signal } from "@preact/signals";
import type { AnyRequest, Done } from "./messages";
import { Cancelled } from "./refused";

export interface PendingRequest {
  id: number;
  message: AnyRequest;
  resolve(done: Done): void;
  reject(fault: Error): void;
  /** Holds the request back for as long as it is false. */
  when?: () => boolean;
  /** The path of the page where the player asked. Null for what the page asks by itself. */
  askedAt: string | null;
  /** It is not sent again on the next connection. */
  isAhead?: boolean;
  /** When it was sent on this connection. */
  sentAt?: number;
  /** It went out on some connection, so the server may have it. */
  wasSent?: boolean;
}

export class Requests {
  readonly all = signal<readonly PendingRequest[]>([]);
  /** Those that the player waits for, and may cancel. */
  readonly asked = computed(() => this.all.value.filter(({ askedAt }) => askedAt !== null));
  private lastId = 0;

  constructor(private readonly transmit: (message: AnyRequest) => void) {}

  add(request: Omit<PendingRequest, "id">): PendingRequest {
    const added = { ...request, id: ++this.lastId };
    this.all.value = [...this.all.peek(), added];
    return added;
  }

  send(request: PendingRequest): void {
    request.sentAt = performance.now();
    request.wasSent = true;
    this.transmit({ ...request.message, id: request.id });
  }

  /** Send all that are ready, and that this connection has not yet carried. */
  flush(): void {
    for (const request of this.all.peek()) {
      if (request.sentAt === undefined && (request.when?.() ?? true)) this.send(request);
    }
  }

  /** The connection is lost, so the next must carry them all again. */
  markUnsent(): void {
    for (const request of this.all.peek()) request.sentAt = undefined;
  }

  /** Removes the requests that match, and returns them. */
  take(matches: (request: PendingRequest) => boolean): PendingRequest[] {
    const taken = this.all.peek().filter(matches);
    if (taken.length) this.all.value = this.all.peek().filter((each) => !taken.includes(each));
    return taken;
  }

  cancel(matches: (request: PendingRequest) => boolean): void {
    for (const request of this.take(matches)) request.reject(new Cancelled(request.wasSent));
  }

  /** What was asked on a page that the player has left must not happen behind their back. */
  cancelUnlessAskedAt(path: string): void {
    this.cancel(({ askedAt, sentAt }) => (askedAt ?? path) !== path && sentAt === undefined);
  }
}
