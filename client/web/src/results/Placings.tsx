import { ordinal } from "../format";
import { Avatar, colourOf, RacerName } from "../frame/Racer";
import { useShortList } from "../frame/useShortList";
import { circumstances, counts, score } from "../runWords";
import { isMe } from "../session/state";
import type { Result, SeatState } from "../wire/messages";

export function Placings({ results, seats }: { results: Result[]; seats: SeatState[] }) {
  const opens = seats.map(({ opens_at }) => opens_at);
  const { shown, more } = useShortList(results, isMe);
  return (
    <>
      <ol class="placings">
        {shown.map((result) => (
          <li key={result.seat} class={isMe(result) ? "mine" : ""}>
            <b class={result.place === 1 ? "place first" : "place"}>{ordinal(result.place)}</b>
            <Avatar name={result.name} kind={result.kind} colour={colourOf(result)} />
            <RacerName label={result.label} kind={result.kind} />
            <b class="score figure">{score(result)}</b>
            <span class="counts soft">
              {[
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
    </>
  );
}
