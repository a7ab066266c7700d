import { useState } from "preact/hooks";
import { View } from "../../../game/rules/view";
import { kindInWords, raceOfMatch } from "../../../game/runWords";
import { Table } from "../../../game/table/Table";
import { TablePicture } from "../../../game/table/TablePicture";
import { play as dealt } from "../../../session/state";
import { allSaved } from "../../../session/unsavedMoves";
import { Button } from "../../../ui/Button";
import { Confirm } from "../../../ui/Dialog";
import { request } from "../../../wire/connection";
import type { RaceState, RoomState, SeatState } from "../../../wire/messages";
import { modeOf } from "../../../wire/modes";
import { t } from "../../../words/wording";
import { ReactionButtons } from "../lobby/Reactions";
import { Clock, Countdown, SlowLinkSign } from "./Clock";
import { endCelebration } from "./celebration";
import { HintNote } from "./HintNote";
import { Menu } from "./Menu";
import { NotCounted } from "./NotCounted";
import { PauseButton } from "./Paused";
import { Rivals } from "./Rivals";
import { Stage } from "./Stage";
import { Stuck } from "./Stuck";
import { UndoButton } from "./tableButtons";
import { useHint } from "./useHint";
import { Victory } from "./Victory";

const UNDEALT = new View();

export function Race({ room, race, seat }: { room: RoomState; race: RaceState; seat: SeatState }) {
  const play = dealt.value;
  const [hint, askHint] = useHint(race.id, play);
  const [givingUp, setGivingUp] = useState(false);
  const offerGivingUp = () => setGivingUp(true);
  const giveUp = () => request({ type: "give_up", race: race.id }, allSaved);
  return (
    <Stage
      title={raceOfMatch(room.match) || kindInWords(room.kind, race.rival)}
      menu={<Menu play={play} onGiveUp={seat.finish ? undefined : offerGivingUp} />}
      heading={
        <Clock race={race} limited={modeOf(room).is_against_the_clock} stoppedMs={seat.finish_ms} />
      }
      rivals={
        <>
          <Rivals code={room.code} race={race} />
          {!modeOf(room).is_solo && <ReactionButtons />}
        </>
      }
      notes={
        <>
          {play && hint.value && <HintNote hint={hint.value} view={play.view.peek()} />}
          {play && <Stuck play={play} onGiveUp={offerGivingUp} />}
          {!seat.finish && <NotCounted />}
          {seat.finish === "won" && (
            <Victory ms={seat.finish_ms ?? 0} onContinue={endCelebration} />
          )}
        </>
      }
      tools={
        <>
          {race.can_pause && <PauseButton />}
          <SlowLinkSign />
        </>
      }
      buttons={
        <>
          {seat.hints && (
            <Button icon="hint" label={t("room.hint")} disabled={!play} repeats onPress={askHint}>
              <span>{t("room.hint")}</span>
            </Button>
          )}
          {race.rules.undo && <UndoButton />}
        </>
      }
    >
      {play ? (
        <Table
          play={play}
          hint={hint.value?.move ?? null}
          onHint={seat.hints ? askHint : undefined}
        />
      ) : (
        <>
          <TablePicture view={UNDEALT} />
          <Countdown race={race} opensAt={seat.opens_at} />
        </>
      )}
      {givingUp && (
        <Confirm
          title={t("room.give_up_question")}
          text={t("room.give_up_note")}
          yes={t("room.give_up")}
          onYes={giveUp}
          onClose={() => setGivingUp(false)}
        />
      )}
    </Stage>
  );
}
