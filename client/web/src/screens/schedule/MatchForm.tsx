import { useState } from "preact/hooks";
import { Choice, including, Switch } from "../../ui/Choice";
import { Dialog } from "../../ui/Dialog";
import { Fold } from "../../ui/Fold";
import type { ScheduledMatch } from "../../wire/api";
import { explain } from "../../wire/refused";
import { t } from "../../words/wording";
import { localTime, momentOf, ownZone } from "./times";

const LENGTHS = [1, 3, 5, 10, 20];
const HOUR_MS = 3_600_000;

interface Props {
  /** The one to change, or none for a new one. */
  match?: ScheduledMatch;
  now: number;
  serverZone: string;
  onSave(wanted: Omit<ScheduledMatch, "id">): Promise<void>;
  onClose(): void;
}

export function MatchForm({ match, now, serverZone, onSave, onClose }: Props) {
  const [zone, setZone] = useState(match?.zone ?? ownZone() ?? serverZone);
  const [local, setLocal] = useState(
    match ? localTime(match.starts_at, zone) : localTime(now + HOUR_MS, zone).replace(/..$/, "00"),
  );
  const [races, setRaces] = useState(match?.races ?? 3);
  const [weekly, setWeekly] = useState(match?.weekly ?? false);
  const [fault, setFault] = useState("");
  const submit = (event: Event) => {
    event.preventDefault();
    // The field has no seconds, which must not move a match whose time was left alone.
    const isUnmoved = zone === match?.zone && local === localTime(match.starts_at, zone);
    const starts_at = isUnmoved ? match.starts_at : momentOf(local, zone);
    onSave({ starts_at, races, weekly, zone }).catch((refusal) => setFault(explain(refusal)));
  };
  const lengths = including(LENGTHS, races);
  const zones = [...new Set([zone, ...Intl.supportedValuesOf("timeZone")])].sort();
  return (
    <Dialog title={t(match ? "schedule.change_match" : "schedule.plan")} onClose={onClose}>
      <form class="stack" onSubmit={submit} onInput={() => setFault("")}>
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
        <Switch label={t("schedule.weekly")} on={weekly} onChange={setWeekly} />
        <Choice
          label={t("room.match_length")}
          options={lengths.map((each) => [each, `${each}`] as const)}
          value={races}
          onChange={setRaces}
        />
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
