import { dotted, kindInWords } from "../../game/runWords";
import { isolated } from "../../ui/Name";
import type { LiveRoom, LiveRooms } from "../../wire/api";
import { modeOf } from "../../wire/modes";
import { t } from "../../words/wording";
import { FactsSection } from "./facts";

export function Rooms() {
  return (
    <FactsSection<LiveRooms> title={t("operator.rooms")} path="rooms">
      {({ rooms, total }) => (
        <>
          {!total && <p class="soft">{t("operator.no_rooms")}</p>}
          <ul class="operator-rows">
            {rooms.map((room) => (
              <Room key={room.code} {...room} />
            ))}
          </ul>
          {total > rooms.length && (
            <p class="soft small">{t("operator.more_rooms", { count: total - rooms.length })}</p>
          )}
        </>
      )}
    </FactsSection>
  );
}

function Room({ code, kind, racing, names }: LiveRoom) {
  const isSolo = modeOf({ kind }).is_solo;
  const doing = t(racing ? "operator.playing" : "operator.waiting");
  const face = (
    <>
      <b>{names.map(isolated).join(", ")}</b>
      <span class="soft">{dotted(kindInWords(kind), !isSolo && code, doing)}</span>
    </>
  );
  return <li>{isSolo ? <div>{face}</div> : <a href={`/tv/${code}`}>{face}</a>}</li>;
}
