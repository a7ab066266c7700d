import { circumstances, counts, score } from "../../../game/runWords";
import { isMe } from "../../../session/state";
import { Avatar, RacerName } from "../../../ui/Racer";
import { useShortList } from "../../../ui/useShortList";
import type { Result, SeatState } from "../../../wire/messages";
import { ordinal } from "../../../words/format";
import { t } from "../../../words/wording";
import type { Placed } from "./placed";

export function Placings({ results, seats }: { results: Placed[]; seats: SeatState[] }) {
  const opens = seats.map(({ opens_at }) => opens_at);
  const { shown, more } = useShortList(results, isMe);
  return (
    <>
      <ol class="placings">
        {shown.map((result) => (
          <li key={result.seat} class={isMe(result) ? "mine" : ""}>
            <b class={result.place === 1 ? "place first" : "place"}>{ordinal(result.place)}</b>
            <Avatar who={result} />
            <RacerName label={result.label} kind={result.kind} />
            <b class="score figure">{score(result)}</b>
            <span class="counts soft">
              {[
                result.sum,
                ...counts(result),
                ...circumstances({ ...seats[result.seat], ...result }, results, opens),
              ]
                .filter(Boolean)
                .join(" · ")}
            </span>
          </li>
        ))}
      </ol>
      {more}
      {wasOvertakenLater(results, seats) && <p class="soft small">{t("room.played_out")}</p>}
    </>
  );
}

/** Bots and ghosts are not waited for, so one can beat a person with cards that nobody saw go up. */
function wasOvertakenLater(results: Result[], seats: SeatState[]): boolean {
  const isPerson = ({ kind }: Result | SeatState) => kind === "person";
  const lastDone = Math.max(
    ...seats.filter(isPerson).map(({ finish_ms }) => finish_ms ?? Infinity),
  );
  return results.some(
    (result, index) =>
      !isPerson(result) && (result.time_ms ?? 0) > lastDone && results.slice(index).some(isPerson),
  );
}
