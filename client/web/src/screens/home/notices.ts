/** What matters to a player now, in words, with the most pressing first. */

import { isolated } from "../../ui/Name";
import type { HomePage, NewsItem } from "../../wire/api";
import { noteOf, ordinal, timeGap } from "../../words/format";
import { t } from "../../words/wording";
import { whenInWords } from "../schedule/words";

export interface Notice {
  href: string;
  text: string;
  note?: string;
  /** Something waits to be played, so it may be the page's main action. */
  isCall?: boolean;
}

const CALLS = ["match_soon", "room_has_people", "challenge_waits"];
const RESULTS = ["beaten", "challenge_played", "challenge_closed"];

export function noticesOf(page: HomePage, game?: string, room?: string): Notice[] {
  const news = (kinds: string[]) =>
    page.news.filter((item) => kinds.includes(item.kind)).map(inWords);
  const all = [
    game && { href: `/r/${game}`, text: t("home.back_to_game"), isCall: true },
    ...CALLS.flatMap((kind) => news([kind])),
    room && { href: `/r/${room}`, text: t("room.back_to_room", { code: room }) },
    ...news(RESULTS),
    ...page.groups.map(
      ({ id, name, next_match }) =>
        next_match && {
          href: `/g/${id}`,
          text: t("home.next_match", { when: whenInWords(next_match.starts_at) }),
          note: name,
        },
    ),
  ].filter((notice): notice is Notice => Boolean(notice));
  return all.filter(({ href }, at) => all.findIndex((other) => other.href === href) === at);
}

function inWords(item: NewsItem): Notice {
  const [text, detail] = textOf(item);
  const note = noteOf(item.group_name && isolated(item.group_name), detail);
  return { href: item.link, text, note, isCall: CALLS.includes(item.kind) };
}

function textOf(item: NewsItem): [text: string, detail?: string] {
  const { who, rank, others, by_cards } = item;
  const name = isolated(who ?? "");
  const place = rank ? t("home.your_place", { place: ordinal(rank) }) : undefined;
  switch (item.kind) {
    case "challenge_waits":
      if (!who) return [t("home.challenge_waits")];
      return [t(item.is_yours ? "home.your_turn" : "home.challenges_you", { name })];
    case "beaten": {
      const gap = by_cards ? t("room.cards", { count: by_cards }) : timeGap(item.by_ms ?? 0);
      return [t("home.beaten", { name, gap }), t("home.beaten_note")];
    }
    case "challenge_played":
      return [t("home.challenge_played", { name }), place];
    case "challenge_closed":
      if (rank === 1) return [t("home.you_won")];
      return [who === null ? t("home.challenge_over") : t("home.they_won", { name }), place];
    case "match_soon":
      return [t("home.match_soon"), whenInWords(item.starts_at ?? item.at)];
    default:
      return [t(others ? "home.in_room_several" : "home.in_room", { name, count: others ?? 0 })];
  }
}
