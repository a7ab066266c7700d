import "./schedule.css";
import { useState } from "preact/hooks";
import { Button } from "../../ui/Button";
import { Confirm } from "../../ui/Dialog";
import { Section } from "../../ui/sections";
import type { ScheduledMatch } from "../../wire/api";
import { api } from "../../wire/http";
import { t } from "../../words/wording";
import { MatchForm } from "./MatchForm";
import { useSchedule } from "./useSchedule";
import { kindOfMatch, whenInWords } from "./words";

type Step = { is: "form"; match?: ScheduledMatch } | Dropping;
type Dropping = { is: "skip" | "cancel"; match: ScheduledMatch };

/** The owner's controls, for the group that has this path in the API. */
export function Planner({ path }: { path: string }) {
  const { reply, reload } = useSchedule(path);
  const [step, setStep] = useState<Step | null>(null);
  const close = () => setStep(null);
  const pathOf = (match?: ScheduledMatch) => `${path}/schedule${match ? `/${match.id}` : ""}`;
  const save = async (wanted: object) => {
    await api(pathOf(step?.match), step?.match ? "PATCH" : "POST", wanted);
    reload();
    close();
  };
  const drop = ({ is, match }: Dropping) =>
    api(`${pathOf(match)}${is === "skip" ? `/starts/${match.starts_at}` : ""}`, "DELETE").then(
      reload,
    );
  return (
    <Section title={t("schedule.planned")}>
      {reply?.matches.length ? (
        <ul class="planned-matches">
          {reply.matches.map((match) => (
            <Planned key={match.id} match={match} onStep={setStep} />
          ))}
        </ul>
      ) : (
        <p class="soft">{t("schedule.pitch")}</p>
      )}
      <Button icon="add" disabled={!reply} onPress={() => setStep({ is: "form" })}>
        {t("schedule.plan")}
      </Button>
      {step?.is === "form" && reply && (
        <MatchForm
          match={step.match}
          now={reply.now}
          serverZone={reply.zone}
          onSave={save}
          onClose={close}
        />
      )}
      {step && step.is !== "form" && (
        <Confirm
          title={t(`schedule.${step.is}`)}
          text={whatIsDropped(step)}
          yes={t(`schedule.${step.is}`)}
          onYes={() => drop(step)}
          onClose={close}
        />
      )}
    </Section>
  );
}

function Planned({ match, onStep }: { match: ScheduledMatch; onStep(step: Step): void }) {
  return (
    <li>
      <b>{whenInWords(match.starts_at)}</b>
      <p class="soft small">{kindOfMatch(match)}</p>
      <div class="row even schedule-actions">
        <Button look="compact" onPress={() => onStep({ is: "form", match })}>
          {t("schedule.change")}
        </Button>
        {match.weekly && (
          <Button look="compact" onPress={() => onStep({ is: "skip", match })}>
            {t("schedule.skip")}
          </Button>
        )}
        <Button look="compact" onPress={() => onStep({ is: "cancel", match })}>
          {t("schedule.cancel")}
        </Button>
      </div>
    </li>
  );
}

function whatIsDropped({ is, match }: Dropping): string {
  const key = is === "cancel" && match.weekly ? "schedule.cancel_weekly" : "schedule.cancel_one";
  return t(key, { when: whenInWords(match.starts_at) });
}
