import { useForm } from "../../ui/useForm";
import { capitalised } from "../../words/format";
import "./seasons.css";
import { useState } from "preact/hooks";
import { navigate } from "../../browser/router";
import { Button } from "../../ui/Button";
import { Choice, Switch } from "../../ui/Choice";
import { DayField } from "../../ui/DayField";
import { DialogButton } from "../../ui/Dialog";
import { Fold } from "../../ui/Fold";
import type { NewSeason, SeasonPage } from "../../wire/api";
import { api } from "../../wire/http";
import { explain } from "../../wire/refused";
import { daysInWords, daysLater, monthInWords, monthsAround } from "../../words/days";
import { t } from "../../words/wording";
import type { GroupProps } from "./WithGroup";

type Length = "month" | "quarter" | "dates";
type Days = [first: string, last: string];

const MONTHS = { month: 1, quarter: 3 };

export function StartSeason(props: GroupProps) {
  return (
    <DialogButton icon="add" title={t("seasons.start")}>
      <Form {...props} />
    </DialogButton>
  );
}

function Form({ group, path }: GroupProps) {
  const [length, setLength] = useState<Length>("month");
  const [[first, last], setDays] = useState<Days>(monthsAround(group.today, MONTHS.month));
  const [repeats, setRepeats] = useState(false);
  const [name, setName] = useState("");
  const [best, setBest] = useState("");
  const usualName = nameFor(length, first, repeats);

  const chooseLength = (chosen: Length) => {
    setLength(chosen);
    if (chosen !== "dates") setDays(monthsAround(group.today, MONTHS[chosen]));
  };
  const { fault, busy, onSubmit } = useForm(async () => {
    const asked: NewSeason = {
      name: name.trim() || usualName,
      first_day: first,
      last_day: last,
      repeats,
      best_dailies: best ? Number(best) : null,
    };
    const { id } = await api<SeasonPage>(`${path}/seasons`, "POST", asked);
    navigate(`/g/${group.id}/seasons/${id}`);
  });
  return (
    <form class="stack" onSubmit={onSubmit}>
      <Choice
        label={t("seasons.length")}
        options={(["month", "quarter", "dates"] as const).map((it) => [it, t(`seasons.${it}`)])}
        value={length}
        onChange={chooseLength}
      />
      {length === "dates" ? (
        <div class="season-dates">
          <DayField label={t("seasons.first")} day={first} onDay={(day) => setDays([day, last])} />
          <DayField label={t("seasons.last")} day={last} onDay={(day) => setDays([first, day])} />
        </div>
      ) : (
        <div class="season-span" data-repeats>
          <Button
            look="quiet"
            icon="back"
            label={t("seasons.earlier")}
            onPress={() => setDays(monthsAround(daysLater(first, -1), MONTHS[length]))}
          />
          <b aria-live="polite">{daysInWords(first, last)}</b>
          <Button
            look="quiet"
            icon="arrow"
            label={t("seasons.later")}
            onPress={() => setDays(monthsAround(daysLater(last, 1), MONTHS[length]))}
          />
        </div>
      )}
      <p class="soft small">{t("seasons.who_counts")}</p>
      <Switch label={t("seasons.repeats")} on={repeats} onChange={setRepeats} />
      <Fold title={t("seasons.more")}>
        <label class="field">
          {t("seasons.name")}
          <input
            dir="auto"
            autocomplete="off"
            placeholder={usualName}
            onInput={(event) => setName(event.currentTarget.value)}
          />
        </label>
        <label class="field">
          {t("seasons.best")}
          <input
            type="number"
            min={1}
            max={1100}
            placeholder={t("seasons.best_usual")}
            onInput={(event) => setBest(event.currentTarget.value)}
          />
        </label>
      </Fold>
      {fault !== null && (
        <p class="fault" role="alert">
          {explain(fault)}
        </p>
      )}
      <button type="submit" class="button primary" aria-busy={busy}>
        {t("seasons.start_it")}
      </button>
    </form>
  );
}

/** One that repeats keeps its name, which therefore names no month. */
function nameFor(length: Length, first: string, repeats: boolean): string {
  if (repeats || length === "dates") return t(`seasons.name_${length}`);
  if (length === "quarter") {
    const [year = 0, month = 0] = first.split("-").map(Number);
    return t("seasons.name_of_quarter", { quarter: (month + 2) / 3, year: String(year) });
  }
  return capitalised(monthInWords(first));
}
