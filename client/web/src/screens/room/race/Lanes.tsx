import "./lanes.css";
import { computed } from "@preact/signals";
import { isParty, leadersAndMe } from "../../../game/party";
import { race, room, standings } from "../../../session/state";
import { Icon } from "../../../ui/Icon";
import { nameOf } from "../../../ui/Name";
import { Avatar, colourClass, colourOf, RacerName } from "../../../ui/Racer";
import { isMe } from "../../../wire/me";
import { clockTime, noteOf, ordinal } from "../../../words/format";
import { t } from "../../../words/wording";
import { type LiveRacer, rank } from "./ranking";
import { TeamOf } from "./TeamOf";
import { useGlide } from "./useGlide";

export const racers = computed(() => rank(race.value?.seats ?? [], standings.value));

/** Those of a field who are shown to this player. A party does not say who else gave up. */
export function inSight(field: LiveRacer[]): LiveRacer[] {
  if (!isParty(race.value)) return field;
  return leadersAndMe(field, isMe).map((racer) =>
    racer.finish === "gave_up" && !isMe(racer) ? { ...racer, finish: null } : racer,
  );
}

interface Props {
  racers: LiveRacer[];
  /** Makes each rival's lane a button. */
  onPick?(seat: number): void;
}

/** A track for each racer, from the deal to the win. Lanes glide past each other at an overtaking. */
export function Lanes({ racers, onPick }: Props) {
  const list = useGlide(racers.map(({ seat }) => seat).join());
  const away = new Set(room.value?.members.filter((each) => each.away).map((each) => each.player));
  return (
    <ol class="lanes" ref={list}>
      {racers.map((racer) => (
        <Lane key={racer.seat} racer={racer} away={away.has(racer.player)} onPick={onPick} />
      ))}
    </ol>
  );
}

function Lane({
  racer,
  away,
  onPick,
}: { racer: LiveRacer; away: boolean } & Pick<Props, "onPick">) {
  const { finish, place, label } = racer;
  const mine = isMe(racer);
  const absent = away && !finish;
  const marks = [mine && "mine", absent && "away", place === 1 && "leading", finish];
  const sign = finish ? (finish === "won" ? "check" : "flag") : absent && "away";
  return (
    <li
      class={`lane ${colourClass(colourOf(racer))} ${marks.filter(Boolean).join(" ")}`}
      style={{ "--done": racer.done }}
    >
      <span class="lane-place figure">
        {place === 1 && <Icon name="crown" />}
        <span class={place === 1 ? "unseen" : ""}>{place && ordinal(place)}</span>
        <TeamOf player={racer.player} short />
      </span>
      <RacerName label={mine ? t("room.you") : label} kind={racer.kind} hasIcon />
      <b class="lane-count figure">
        {sign ? <Icon name={sign} /> : null}
        {racer.mostUp}
      </b>
      <span class="lane-track">
        <span class="lane-racer">
          {/* A new element at each move, so that the avatar hops. */}
          <Avatar key={racer.moves ?? racer.done} who={racer} />
        </span>
      </span>
      <span class="lane-note">{describe(racer, absent)}</span>
      {onPick && !mine && (
        <button
          type="button"
          class="cover"
          aria-label={t("room.see_table", { name: nameOf(label) })}
          onClick={() => onPick(racer.seat)}
        />
      )}
    </li>
  );
}

function describe(racer: LiveRacer, absent: boolean): string {
  if (racer.finish === "won") return t("room.done_in", { time: clockTime(racer.mostUpMs) });
  if (racer.finish) return t(racer.finish === "gave_up" ? "room.gave_up" : "room.finished");
  return noteOf(
    absent ? t("room.away") : t("room.hidden", { count: racer.hidden }),
    racer.moves !== undefined && t("room.moves", { count: racer.moves }),
    racer.hints && t("room.has_hints"),
    racer.late && t("room.late"),
  );
}
