/** What is worth saying about a race, from one look at the field to the next. */

import type { LiveRacer } from "../room/race/ranking";

/** The weightiest first. */
const KINDS = ["wins", "last_minute", "finishes", "done", "turned_all", "leads", "joins"] as const;
/** In a crowd much happens at once, and what has waited for longer is no news. */
const MOST_WAITING = 2;
/** Before this many cards are up, the lead only says who tapped an Ace first. */
const CARDS_TO_LEAD = 2;

export interface News {
  kind: (typeof KINDS)[number];
  racer?: LiveRacer;
}

export class Story {
  private waiting: News[] = [];
  /** An undo or a restart hides cards again, and the same news should not come twice. */
  private readonly told = new Set<string>();
  private leader?: number;
  private hasLooked = false;

  /** The first look only learns how things stand, so that a TV that comes late tells no old news. */
  look(racers: LiveRacer[], isLastMinute: boolean): void {
    const facts: News[] = racers.flatMap((racer) =>
      kindsOf(racer).map((kind) => ({ kind, racer })),
    );
    if (isLastMinute) facts.push({ kind: "last_minute" });
    const fresh = facts.filter((fact) => !this.told.has(keyOf(fact)));
    for (const fact of fresh) this.told.add(keyOf(fact));

    const [first, second] = racers;
    const isClear = first && second && second.place !== 1 && first.mostUp >= CARDS_TO_LEAD;
    if (isClear && first.seat !== this.leader) {
      this.leader = first.seat;
      fresh.push({ kind: "leads", racer: first });
    }
    if (this.hasLooked) {
      this.waiting = [...this.waiting, ...fresh]
        .filter((news) => isStillNews(news, racers))
        .sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind))
        .slice(0, MOST_WAITING);
    }
    this.hasLooked = true;
  }

  /** Whether something has happened that should not wait its turn. */
  get isUrgent(): boolean {
    return this.waiting.some(({ kind }) => ["wins", "done", "last_minute"].includes(kind));
  }

  next(): News | undefined {
    return this.waiting.shift();
  }
}

/** A lead that has been lost is not told, and a finish says more than what led to it. */
export function isStillNews({ kind, racer }: News, racers: LiveRacer[]): boolean {
  const now = racers.find(({ seat }) => seat === racer?.seat);
  if (racer && !now) return false; // They have been thrown out.
  if (kind === "done") return Boolean(now?.provisional);
  if (kind === "leads") return now?.place === 1 && now.finish !== "won";
  return kind !== "turned_all" || !now?.finish;
}

function kindsOf({ finish, place, hidden, late, provisional }: LiveRacer): News["kind"][] {
  if (provisional) return ["done"];
  if (finish === "gave_up") return [];
  if (finish) return [place === 1 ? "wins" : "finishes"];
  return [...(late ? (["joins"] as const) : []), ...(hidden ? [] : (["turned_all"] as const))];
}

function keyOf({ kind, racer }: News): string {
  return `${kind} ${racer?.seat}`;
}
