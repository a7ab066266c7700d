import "./watch.css";
import { useEffect, useState } from "preact/hooks";
import { isParty } from "../../../game/party";
import { View } from "../../../game/rules/view";
import { raceOfMatch } from "../../../game/runWords";
import { TablePicture } from "../../../game/table/TablePicture";
import { myMember, mySeat } from "../../../session/state";
import { Button } from "../../../ui/Button";
import { Dialog } from "../../../ui/Dialog";
import { nameOf } from "../../../ui/Name";
import { useTitle } from "../../../ui/Page";
import { useSecondsSince } from "../../../wire/clock";
import { request } from "../../../wire/connection";
import type { RaceState, RoomState, SeatState } from "../../../wire/messages";
import { modeOf } from "../../../wire/modes";
import { raceTime } from "../../../words/format";
import { t } from "../../../words/wording";
import { Poster } from "../lobby/Invite";
import { ReactionButtons } from "../lobby/Reactions";
import { Clock, Countdown } from "./Clock";
import { inSight, Lanes, racers } from "./Lanes";
import { Meanwhile } from "./Meanwhile";
import { Menu } from "./Menu";

/** The race without a table: for a watcher, for a late arrival, and for whoever has finished. */
export function Watch({ room, race }: { room: RoomState; race: RaceState }) {
  const [picked, pick] = useState<number | null>(null);
  const started = useSecondsSince(race.starts_at) >= 0;
  const seat = mySeat.value;
  const maySeeTables = seat && race.unranked && !isParty(race);
  const ofMatch = raceOfMatch(room.match);
  const field = inSight(racers.value);
  const size = field.length;
  useTitle(t("room.kind_race"));
  return (
    <main
      class={`watch ${size > 24 ? "crowd" : size > 8 ? "many" : "few"}`}
      style={{ "--field": size }}
    >
      <div class="watch-field felt">
        <header>
          <Menu />
          <h1>{headline(seat)}</h1>
          <Clock race={race} />
        </header>
        {ofMatch && <p class="soft">{ofMatch}</p>}
        {race.seats.some((it) => it.provisional) && <p class="soft">{t("room.provisional")}</p>}
        {maySeeTables && <p class="soft small">{t("room.pick_a_table")}</p>}
        <Lanes racers={field} onPick={maySeeTables ? pick : undefined} />
        {!started && <Countdown race={race} opensAt={race.starts_at} />}
      </div>
      {!modeOf(room).is_solo && (
        <div class="watch-side felt stack">
          {!seat && (
            <>
              <Poster code={room.code} />
              <Button
                look={myMember.value?.role === "racer" ? "primary" : ""}
                onPress={() => request({ type: "take_seat", race: race.id })}
              >
                {t("room.take_seat")}
              </Button>
            </>
          )}
          {seat && <Meanwhile room={room} race={race} />}
          <ReactionButtons />
        </div>
      )}
      {picked !== null && <RivalTable race={race} seat={picked} onClose={() => pick(null)} />}
    </main>
  );
}

function headline(seat?: SeatState): string {
  if (!seat) return t("room.race_is_on");
  if (seat.finish === "gave_up") return t("room.you_gave_up");
  if (seat.finish !== "won") return t("room.finished");
  return t("room.done_in", { time: raceTime(seat.finish_ms ?? 0) });
}

function RivalTable({ race, seat, onClose }: { race: RaceState; seat: number; onClose(): void }) {
  const [view, setView] = useState(() => new View());
  const racer = racers.value.find((each) => each.seat === seat);
  useEffect(() => {
    request({ type: "see_table", race: race.id, seat }).then(
      ({ table }) => table && setView(new View(table.cards, table.moves, race.rules)),
      // The picture stands still until the rival's next move brings another try.
      () => {},
    );
  }, [seat, racer?.moves]);
  return (
    <Dialog title={racer ? nameOf(racer.label) : ""} onClose={onClose}>
      <div class="rival-table">
        <TablePicture view={view} />
      </div>
    </Dialog>
  );
}
