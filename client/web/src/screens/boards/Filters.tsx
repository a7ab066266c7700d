import { DIFFICULTIES } from "../../game/RuleChoices";
import { drawInWords } from "../../game/runWords";
import { Choice } from "../../ui/Choice";
import { DayField } from "../../ui/DayField";
import { t } from "../../words/wording";
import type { BoardName } from "./Entries";
import { FILTERS, inLink, show } from "./query";

export function Filters({ board, shownDay }: { board: BoardName; shownDay?: string }) {
  const { period, day } = inLink(FILTERS[board]);
  return (
    <>
      {period !== undefined && (
        <Choice
          label={t("boards.period")}
          options={[
            ["today", t("boards.period_today")],
            ["week", t("boards.period_week")],
            ["all", t("boards.period_all")],
          ]}
          value={period || "all"}
          onChange={(period) => show(board, { period })}
        />
      )}
      {board === "daily" && (
        <DayField
          label={t("boards.day")}
          day={shownDay ?? day}
          onDay={(day) => show(board, { day })}
        />
      )}
    </>
  );
}

/** Which games' times are shown. */
export function RuleFilters() {
  const { difficulty, undo, draw } = inLink(FILTERS.fastest);
  return (
    <>
      <Choice
        label={t("room.draw")}
        options={[
          ["", drawInWords(3)],
          ["1", drawInWords(1)],
        ]}
        value={draw === "1" ? draw : ""}
        onChange={(draw) => show("fastest", { draw })}
      />
      <div class="filter-pair">
        <Pick
          label={t("room.difficulty")}
          options={DIFFICULTIES.map((each) => [each, t(`room.difficulty_${each}`)])}
          value={difficulty}
          onChange={(difficulty) => show("fastest", { difficulty })}
        />
        <Pick
          label={t("boards.undo")}
          options={[
            ["true", t("room.undo_on")],
            ["false", t("room.undo_off")],
          ]}
          value={undo}
          onChange={(undo) => show("fastest", { undo })}
        />
      </div>
    </>
  );
}

interface PickProps {
  label: string;
  options: [value: string, text: string][];
  value?: string;
  onChange(value: string): void;
}

function Pick({ label, options, value, onChange }: PickProps) {
  return (
    <label class="field">
      {label}
      <select value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        <option value="">{t("boards.all")}</option>
        {options.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}
