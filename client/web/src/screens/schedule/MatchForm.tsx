import { useState } from "preact/hooks";
import { DifficultyChoice, DrawChoice, TimeLimitChoice, UndoSwitch } from "../../game/RuleChoices";
import { rulesInWords } from "../../game/runWords";
import { usualRules } from "../../game/usualRules";
import { Choice, including, Switch } from "../../ui/Choice";
import { Dialog } from "../../ui/Dialog";
import { Fold } from "../../ui/Fold";
import type { ScheduledMatch } from "../../wire/api";
import { useSecondsSince } from "../../wire/clock";
import type { Rules } from "../../wire/messages";
import { explain } from "../../wire/refused";
import { t } from "../../words/wording";
import { localTime, momentOf, ownZone } from "./times";

const LENGTHS = [1, 3, 5, 10, 20];
const HOUR_MS = 3_600_000;
/** The server's hour, and a little for the request to get there. */
const NOTICE_SECONDS = 3600 + 5;

interface Props {
  /** The one to change, or none for a new one. */
  match?: ScheduledMatch;
  now: number;
  serverZone: string;
  onSave(wanted: Omit<ScheduledMatch, "id" | "short_notice"> & { only?: number }): Promise<void>;
  onClose(): void;
}

export function MatchForm({ match, now, serverZone, onSave, onClose }: Props) {
  const [zone, setZone] = useState(match?.zone ?? ownZone() ?? serverZone);
  const [local, setLocal] = useState(
    match
      ? localTime(match.starts_at, zone)
      : localTime(now + 2 * HOUR_MS, zone).replace(/..$/, "00"),
  );
  const [races, setRaces] = useState(match?.races ?? 3);
  const [weekly, setWeekly] = useState(match?.weekly ?? false);
  const [isOneWeek, setOneWeek] = useState(weekly);
  const [rules, setRules] = useState(match?.rules ?? usualRules());
  const choices = { rules, change: (rule: Partial<Rules>) => setRules({ ...rules, ...rule }) };
  const [fault, setFault] = useState("");
  // The field has no seconds, which must not move a match whose time was left alone.
  const isUnmoved = zone === match?.zone && local === localTime(match.starts_at, zone);
  const starts_at = isUnmoved ? match.starts_at : local ? momentOf(local, zone) : now;
  const ahead = -useSecondsSince(starts_at);
  const isTooSoon = starts_at !== match?.starts_at && ahead > 0 && ahead < NOTICE_SECONDS;
  const submit = (event: Event) => {
    event.preventDefault();
    const only = isOneWeek ? match?.starts_at : undefined;
    onSave({ starts_at, races, weekly, zone, rules, only }).catch((refusal) =>
      setFault(explain(refusal)),
    );
  };
  const lengths = including(LENGTHS, races);
  const zones = [...new Set([zone, ...Intl.supportedValuesOf("timeZone")])].sort();
  return (
    <Dialog title={t(match ? "schedule.change_match" : "schedule.plan")} onClose={onClose}>
      <form class="stack" onSubmit={submit} onInput={() => setFault("")}>
        {match?.weekly && (
          <Choice
            label={t("schedule.which_weeks")}
            options={[
              [true, t("schedule.this_week")],
              [false, t("schedule.weekly")],
            ]}
            value={isOneWeek}
            onChange={setOneWeek}
          />
        )}
        <label class="field">
          {t("schedule.when")}
          <input
            type="datetime-local"
            required
            max="8999-01-01T00:00"
            value={local}
            onInput={(event) => setLocal(event.currentTarget.value)}
          />
        </label>
        {isTooSoon && <p role="status">{t("schedule.too_soon")}</p>}
        {!isOneWeek && (
          <Switch
            label={t(match?.weekly ? "schedule.repeats" : "schedule.weekly")}
            on={weekly}
            onChange={setWeekly}
          />
        )}
        <Choice
          label={t("room.match_length")}
          options={lengths.map((each) => [each, `${each}`] as const)}
          value={races}
          onChange={setRaces}
        />
        <Fold title={rulesInWords(rules, false)}>
          <DrawChoice {...choices} />
          <DifficultyChoice {...choices} />
          <TimeLimitChoice {...choices} />
          <UndoSwitch {...choices} />
        </Fold>
        <Fold title={t("schedule.in_zone", { zone: zone.replaceAll("_", " ") })}>
          <label class="field">
            {t("schedule.zone")}
            <select value={zone} onChange={(event) => setZone(event.currentTarget.value)}>
              {zones.map((each) => (
                <option key={each} value={each}>
                  {each.replaceAll("_", " ")}
                </option>
              ))}
            </select>
          </label>
        </Fold>
        {fault && (
          <p class="fault" role="alert">
            {fault}
          </p>
        )}
        <button class="button primary large" type="submit">
          {t("players.save")}
        </button>
      </form>
    </Dialog>
  );
}
