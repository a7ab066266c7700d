/** Going back to any day or week. It is kept in the link, so Back and sharing work. */

import { useState } from "preact/hooks";
import { address, navigate } from "../../browser/router";
import { Button } from "../../ui/Button";
import { DayField } from "../../ui/DayField";
import type { GroupPage } from "../../wire/api";
import { useApi } from "../../wire/http";
import { explain } from "../../wire/refused";
import { daysLater, mondayOf } from "../../words/days";
import { t } from "../../words/wording";
import type { GroupProps } from "./WithGroup";

type Unit = "day" | "week";

/** The day or the Monday that the link asks for, and the group as it was then, once it has come. */
export function useHistory(unit: Unit, { group, path }: GroupProps) {
  const present = group[unit];
  const startOf = (day: string) => (unit === "week" ? mondayOf(day) : day);
  const asked = address.value.searchParams.get(unit) ?? "";
  const isPast = /^2\d{3}-\d\d-\d\d$/.test(asked) && Date.parse(asked) > 0 && asked < present;
  const start = isPast ? startOf(asked) : present;
  const { reply, fault } = useApi<GroupPage>(isPast ? `${path}?${unit}=${start}` : null);
  const [isPicking, setPicking] = useState(false);

  const show = (day: string) => {
    const to = new URL(address.value);
    if (day < present) to.searchParams.set(unit, day);
    else to.searchParams.delete(unit);
    navigate(to.href);
  };
  const step = unit === "week" ? 7 : 1;
  const buttons = (
    <div class="group-steps" data-repeats>
      <Button
        look="quiet"
        icon="back"
        label={t(`groups.${unit}_before`)}
        onPress={() => show(daysLater(start, -step))}
      />
      <Button
        look="quiet"
        icon="arrow"
        label={t(`groups.${unit}_after`)}
        disabled={!isPast}
        onPress={() => show(daysLater(start, step))}
      />
    </div>
  );
  // Once it is there it stays, so that the field is not taken from under a finger.
  const picker = (isPast || isPicking) && (
    <>
      <DayField
        label={t(`groups.${unit}_pick`)}
        day={isPast ? asked : group.today}
        latest={group.today}
        onDay={(day) => {
          setPicking(true);
          show(day);
        }}
      />
      {Boolean(fault) && <p class="fault">{explain(fault)}</p>}
    </>
  );
  return { start, isPast, asItWas: isPast ? reply : group, buttons, picker };
}
