import "./matches.css";
import { isMe } from "../../session/state";
import { nameOf } from "../../ui/Name";
import { useShortList } from "../../ui/useShortList";
import type { MatchPage } from "../../wire/api";
import { ordinal } from "../../words/format";
import { t } from "../../words/wording";

/** One race of a match with handicaps: each racer's plain place beside the one that scored. */
export function EvenedRace({ match, race }: { match: MatchPage; race: number }) {
  const rows = match.standings
    .flatMap(({ player, label, scores }) => {
      const own = scores[race];
      return own ? { player, label, ...own } : [];
    })
    .sort((a, b) => (a.place ?? Number.MAX_VALUE) - (b.place ?? Number.MAX_VALUE));
  const { shown, more } = useShortList(rows, isMe);
  return (
    <>
      <table class="evened">
        <thead>
          <tr>
            <th scope="col">{t("matches.sum")}</th>
            <th scope="col">{t("matches.plain")}</th>
            <th scope="col">{t("matches.evened")}</th>
          </tr>
        </thead>
        <tbody>
          {shown.map(({ player, label, place, plain_place, score, bonus }) => (
            <tr key={player} class={isMe({ player }) ? "mine" : ""}>
              <th scope="row">
                <bdi>{nameOf(label)}</bdi>
                {score ? (
                  <small class="figure soft">{`${score} + ${bonus} = ${score + (bonus ?? 0)}`}</small>
                ) : null}
              </th>
              <td>{ordinal(plain_place)}</td>
              <td>
                <b>{ordinal(place)}</b>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </>
  );
}
