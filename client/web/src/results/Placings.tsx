import { ordinal } from "../format";
import { RacerName, Token } from "../frame/Racer";
import { useShortList } from "../frame/useShortList";
import { isMe, yarnOf } from "../room/state";
import type { Result } from "../wire/messages";
import { t } from "../wording";
import { effort, feat } from "./words";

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
            <b class="feat figure">{feat(result)}</b>
            <span class="effort soft">
              {[...effort(result), result.late && t("room.late")].filter(Boolean).join(" · ")}
            </span>
          </li>
        ))}
      </ol>
      {more}
    </>
  );
}
