import { useState } from "preact/hooks";
import { Button } from "../frame/Button";
import { Confirm, Dialog } from "../frame/Dialog";
import type { GroupSchedule, ScheduledMatch } from "../wire/api";
import { api } from "../wire/http";
import { t } from "../wording";
import { MatchForm } from "./MatchForm";
import { kindOfMatch, whenInWords } from "./words";

interface Props {
  /** Of the schedule in the API. */
  path: string;
  schedule: GroupSchedule;
  onChange(): void;
  onClose(): void;
}

type Step =
  | { is: "list" }
  | { is: "form"; match?: ScheduledMatch }
  | { is: "skip" | "cancel"; match: ScheduledMatch };

/** The owner's controls. */
export function Planner({ path, schedule: { matches, now }, onChange, onClose }: Props) {
  const [step, setStep] = useState<Step>({ is: matches.length ? "list" : "form" });
  if (step.is === "form") {
    const { match } = step;
    const save = async (wanted: object) => {
      await api(match ? `${path}/${match.id}` : path, match ? "PATCH" : "POST", wanted);
      onChange();
      onClose();
    };
    return <MatchForm match={match} now={now} onSave={save} onClose={onClose} />;
  }
  if (step.is !== "list") {
    const { is, match } = step;
    const target = `${path}/${match.id}${is === "skip" ? `/starts/${match.starts_at}` : ""}`;
    const isSeries = is === "cancel" && match.weekly;
    return (
      <Confirm
        title={t(`schedule.${is}`)}
        text={t(isSeries ? "schedule.cancel_weekly" : "schedule.cancel_one", {
          when: whenInWords(match.starts_at),
        })}
        yes={t(`schedule.${is}`)}
        onYes={() => api(target, "DELETE").then(onChange)}
        onClose={onClose}
      />
    );
  }
  return (
    <Dialog title={t("schedule.planned")} onClose={onClose}>
      <ul class="planned-matches">
        {matches.map((match) => (
          <li key={match.id}>
            <b>{whenInWords(match.starts_at)}</b>
            <p class="soft small">{kindOfMatch(match)}</p>
            <div class="row even schedule-actions">
              <Button look="compact" onPress={() => setStep({ is: "form", match })}>
                {t("schedule.change")}
              </Button>
              {match.weekly && (
                <Button look="compact" onPress={() => setStep({ is: "skip", match })}>
                  {t("schedule.skip")}
                </Button>
              )}
              <Button look="compact" onPress={() => setStep({ is: "cancel", match })}>
                {t("schedule.cancel")}
              </Button>
            </div>
          </li>
        ))}
      </ul>
      <Button look="primary" icon="add" onPress={() => setStep({ is: "form" })}>
        {t("schedule.plan")}
      </Button>
    </Dialog>
  );
}
