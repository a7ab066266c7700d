import "./schedule.css";
import { useMemo, useState } from "preact/hooks";
import { Button } from "../frame/Button";
import { Section } from "../frame/sections";
import type { GroupPage, GroupSchedule, ScheduledMatch } from "../wire/api";
import { hearTime, useSecondsSince } from "../wire/clock";
import { useLive } from "../wire/useLive";
import { t } from "../wording";
import { Countdown } from "./Countdown";
import { Planner } from "./Planner";
import { Subscribe } from "./Subscribe";
import { kindOfMatch, whenInWords } from "./words";

const SOON_SECONDS = 600;

interface Props {
  group: GroupPage;
  /** Of the group in the API. */
  path: string;
}

/** On a group's page: the next scheduled match. The owner's controls are one tap deeper. */
export function Schedule({ group, path }: Props) {
  const { reply, reload } = useLive<GroupSchedule>(`${path}/schedule`);
  const [open, setOpen] = useState<"planner" | "calendar" | null>(null);
  // A group's page has no socket from which to learn the server's time.
  useMemo(() => reply && hearTime(reply.now), [reply]);
  if (!reply) return null;
  const [next, ...later] = reply.matches;
  if (!next && !reply.running && !group.is_owner) return null;
  const close = () => setOpen(null);
  return (
    <Section title={t("schedule.title")}>
      {reply.running && (
        <p>
          <a href={`/matches/${reply.running}`}>{t("schedule.running")}</a>
          {group.is_member && ` ${t("schedule.come")}`}
        </p>
      )}
      {next && <Next match={next} invites={group.is_member && !reply.running} />}
      {later.length > 0 && (
        <p class="soft small">
          {t("schedule.later", {
            times: later.map(({ starts_at }) => whenInWords(starts_at)).join(" · "),
          })}
        </p>
      )}
      {!next && !reply.running && <p class="soft">{t("schedule.pitch")}</p>}
      <div class="row even schedule-actions">
        {next && group.is_member && (
          <Button look="compact" onPress={() => setOpen("calendar")}>
            {t("schedule.subscribe")}
          </Button>
        )}
        {group.is_owner && (
          <Button
            look="compact"
            icon={next ? "settings" : "add"}
            onPress={() => setOpen("planner")}
          >
            {t(next ? "schedule.change_plan" : "schedule.plan")}
          </Button>
        )}
      </div>
      {open === "calendar" && <Subscribe path={path} onClose={close} />}
      {open === "planner" && (
        <Planner path={`${path}/schedule`} schedule={reply} onChange={reload} onClose={close} />
      )}
    </Section>
  );
}

function Next({ match, invites }: { match: ScheduledMatch; invites: boolean }) {
  const isSoon = useSecondsSince(match.starts_at) > -SOON_SECONDS;
  return (
    <div class="next-match">
      <b>{whenInWords(match.starts_at)}</b>
      <Countdown to={match.starts_at} words={["schedule.starts_in", t("schedule.due")]} />
      <span class="soft small">{kindOfMatch(match)}</span>
      {invites && isSoon && <p>{t("schedule.come")}</p>}
    </div>
  );
}
