import { dotted, score } from "../../game/runWords";
import type { HomePage } from "../../wire/api";
import { ordinal } from "../../words/format";
import { t } from "../../words/wording";
import { Way } from "./Way";

export function Daily({ page }: { page?: HomePage }) {
  const note = (page && inWords(page)) || t("home.daily_note");
  return <Way icon="calendar" href="/daily" text={t("room.kind_daily")} note={note} />;
}

function inWords({ attempt: { state, result, rank }, streak }: HomePage): string | undefined {
  const count = streak.current;
  if (state === "running") return t("home.daily_running");
  const place = rank && t("home.daily_place", { place: ordinal(rank) });
  if (result) return dotted(t("home.daily_done"), score(result), place);
  return count ? t("home.daily_keep", { count }) : undefined;
}
