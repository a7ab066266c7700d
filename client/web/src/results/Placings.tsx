import { ordinal } from "../format";
import { RacerName, Token } from "../frame/Racer";
import { useShortList } from "../frame/useShortList";
import { isMe, yarnOf } from "../room/state";
import type { Result, SeatState } from "../wire/messages";
import { circumstances, effort, feat } from "./words";

export function Placings({ results, seats }: { results: Result[]; seats: SeatState[] }) {
  const opens = seats.map(({ opens_at }) => opens_at);
  const { shown, more } = useShortList(results, isMe);
  return (
    <>
      <ol class="placings">
        {shown.map((result) => (
          <li key={result.seat} class={isMe(result) ? "mine" : ""}>
            <b class={result.place === 1 ? "place first" : "place"}>{ordinal(result.place)}</b>
            <Token name={result.name} kind={result.kind} yarn={yarnOf(result)} />
            <RacerName label={result.label} kind={result.kind} />
            <b class="feat figure">{feat(result)}</b>
            <span class="effort soft">
              {[...effort(result), ...circumstances(result, results, opens)]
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
