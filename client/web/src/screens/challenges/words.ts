import { score } from "../../game/runWords";
import { isolated } from "../../ui/Name";
import type { ChallengePage, ChallengeSummary } from "../../wire/api";
import { isMe } from "../../wire/me";
import { t } from "../../words/wording";
import { standingsText } from "../boards/standingsText";
import { whenInWords } from "../schedule/words";

export function titleOf({ maker }: ChallengeSummary): string {
  return isMe(maker) ? t("challenges.yours") : byMaker(maker.label);
}

function byMaker(label: string): string {
  return label ? t("challenges.from", { name: isolated(label) }) : t("room.kind_challenge");
}

export function closing({ closed, closes_at }: ChallengeSummary): string {
  return closed ? t("challenges.closed") : t("challenges.closes", { when: whenInWords(closes_at) });
}

export function shareText({ maker, standings, closed, link }: ChallengePage): string {
  return standingsText(
    byMaker(maker.label),
    standings.map((row) => ({ ...row, score: score(row) })),
    closed ? link : t("challenges.invitation", { link }),
  );
}
