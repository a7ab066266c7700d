/** The room that a TV shows. It has a socket of its own, and never plays as the player. */

import { batch, computed, signal } from "@preact/signals";
import { invitation, isUninvited } from "../../browser/invitation";
import { reloadFromServer } from "../../browser/router";
import { readInTab, writeInTab } from "../../browser/storage";
import type { EndedRace } from "../../wire/api";
import { hearTime, resetClock } from "../../wire/clock";
import { api } from "../../wire/http";
import { me } from "../../wire/me";
import {
  type AnyEvent,
  PASSING,
  type Reaction,
  type RoomState,
  type Standing,
  type TvWelcome,
  VERSION,
} from "../../wire/messages";
import { Socket } from "../../wire/socket";
import { rank } from "../room/race/ranking";

/** Nobody stands by a TV to press "Try again", so it also outwaits these. */
const WAITED_OUT = [...PASSING, "too_many_guesses", "too_many_tvs", "room_locked"];
const TAB = "kabal/1/tv";

/** What a locked room knows this TV by. It outlasts a reload, where the browser allows that. */
function tabOfTv(): string {
  const tab = readInTab(TAB) || crypto.getRandomValues(new Uint32Array(3)).join("-");
  writeInTab(TAB, tab);
  return tab;
}

export class Feed {
  readonly welcome = signal<TvWelcome | null>(null);
  readonly room = signal<RoomState | null>(null);
  /** By seat. Null until the race’s first have come. */
  readonly standings = signal<Record<number, Standing> | null>(null);
  readonly racers = computed(() =>
    rank(this.room.value?.race?.seats ?? [], this.standings.value ?? {}),
  );
  readonly reaction = signal<Reaction | null>(null);
  readonly trouble = signal<"lost" | "server_away" | null>(null);
  readonly refusal = signal<string | null>(null);

  private readonly tab = tabOfTv();
  private helloSentAt = 0;
  private readonly socket = new Socket({
    opened: () => this.sayHello(),
    heard: (event) => batch(() => this.hear(event)),
    lost: () => {
      this.trouble.value ??= "lost";
    },
  });

  constructor(private readonly code: string) {}

  /** Follow the room until the returned function is called. */
  open(): () => void {
    this.socket.open();
    return () => this.socket.close();
  }

  /** An ended race's cards, which anyone may fetch. The socket never carries one. */
  replay(race: string): Promise<EndedRace> {
    return api(`/api/races/${race}`);
  }

  private sayHello(): void {
    this.helloSentAt = performance.now();
    const wayIn = { invite: invitation.peek(), token: me.peek()?.token, tab: this.tab };
    const hello = { version: VERSION, code: this.code, features: ["room_changes"] };
    this.socket.send({ type: "tv_hello", ...hello, ...wayIn });
  }

  private hear(event: AnyEvent): void {
    const race = this.room.peek()?.race?.id;
    switch (event.type) {
      case "tv_welcome":
        if (this.welcome.peek() && this.welcome.peek()?.page !== event.page) reloadFromServer();
        resetClock(event.now, this.helloSentAt);
        this.welcome.value = event;
        this.trouble.value = this.refusal.value = null;
        break;
      case "clock":
        hearTime(event.now);
        break;
      case "store":
        this.trouble.value = event.away ? "server_away" : null;
        break;
      case "room":
        if (event.race?.id !== race) this.standings.value = null;
        this.room.value = event;
        break;
      case "progress": {
        const changed = Object.fromEntries(event.standings.map((each) => [each[0], each]));
        if (event.race === race) this.standings.value = { ...this.standings.peek(), ...changed };
        break;
      }
      case "reaction":
        this.reaction.value = event;
        break;
      case "refused":
        if (event.reason === "not_invited") isUninvited.value = true;
        if (!PASSING.includes(event.reason)) this.refusal.value = event.reason;
        if (!WAITED_OUT.includes(event.reason)) this.socket.close();
    }
  }
}
