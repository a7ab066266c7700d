import { useState } from "preact/hooks";
import { View } from "../../../game/rules/view";
import { kindInWords, raceOfMatch } from "../../../game/runWords";
import { Table } from "../../../game/table/Table";
import { TablePicture } from "../../../game/table/TablePicture";
import { canPause, pause } from "../../../session/pause";
import { play as dealt } from "../../../session/state";
import { allSaved } from "../../../session/unsavedMoves";
import { Confirm } from "../../../ui/Dialog";
import { request } from "../../../wire/connection";
import type { RaceState, RoomState, SeatState } from "../../../wire/messages";
import { modeOf } from "../../../wire/modes";
import { t } from "../../../words/wording";
import { ReactionButtons } from "../lobby/Reactions";
import { Clock, Countdown, SlowLinkSign } from "./Clock";
import { endCelebration } from "./celebration";
import { HintButton, HintNote, useHint } from "./hints";
import { Menu } from "./Menu";
import { NotCounted } from "./NotCounted";
import { PauseButton } from "./Paused";
import { Rivals } from "./Rivals";
import { Stage } from "./Stage";
import { Stuck } from "./Stuck";
import { UndoButton } from "./tableButtons";
import { Victory } from "./Victory";

const UNDEALT = new View();

export function Race({ room, race, seat }: { room: RoomState; race: RaceState; seat: SeatState }) {
  const play = dealt.value;
  const [hint, askHint] = useHint(play, async ({ acknowledged }) => {
    const { hint } = await request({ type: "hint", race: race.id }, allSaved);
    // Answers come in order, so the hint is for the moves that were acknowledged before it.
    return { hint, after: acknowledged.peek() };
  });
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
          {race.can_pause && <PauseButton disabled={!canPause.value} onPress={pause} />}
          <SlowLinkSign />
        </>
      }
      buttons={
        <>
          {seat.hints && <HintButton disabled={!play} onPress={askHint} />}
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
