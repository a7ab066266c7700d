import { ordinal, raceTime } from "../format";
import { RacerName, Token } from "../frame/Racer";
import { useShortList } from "../frame/useShortList";
import { isMe, yarnOf } from "../room/state";
import type { Result } from "../wire/messages";
import { t } from "../wording";

export function Placings({ results }: { results: Result[] }) {
  const { shown, more } = useShortList(results, isMe);
  return (
    <>
      <ol class="placings">
        {shown.map((result) => (
          <li key={result.seat} class={isMe(result) ? "mine" : ""}>
            <b class={result.place === 1 ? "place first" : "place"}>{ordinal(result.place)}</b>
            <Token name={result.name} kind={result.kind} yarn={yarnOf(result)} />
            <RacerName label={result.label} kind={result.kind} />
            <b class="feat figure">
              {result.won
                ? raceTime(result.time_ms ?? 0)
                : t("room.cards", { count: result.cards })}
            </b>
            <span class="effort soft">{effort(result)}</span>
          </li>
        ))}
      </ol>
      {more}
    </>
  );
}

function effort({ won, time_ms, moves, undos, restarts, late }: Result): string {
  return [
    !won && time_ms !== null && t("room.reached_at", { time: raceTime(time_ms) }),
    t("room.moves", { count: moves }),
    undos && t("room.undos", { count: undos }),
    restarts && t("room.restarts", { count: restarts }),
    late && t("room.late"),
  ]
    .filter(Boolean)
    .join(" · ");
}
