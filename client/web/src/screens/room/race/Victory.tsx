import { useLayoutEffect } from "preact/hooks";
import { Button } from "../../../ui/Button";
import { raceTime } from "../../../words/format";
import { t } from "../../../words/wording";

/** Enter is theirs, unlike the piles of a table that is won. */
const OTHER_CONTROLS = "dialog, a, button:not(.table-pile)";

/** The time of a win, and the way on from its celebration. Enter takes it. */
export function Victory({ ms, onContinue }: { ms: number; onContinue(): void }) {
  useLayoutEffect(() => {
    const hear = ({ key, repeat, target }: KeyboardEvent) => {
      if (key === "Enter" && !repeat && !(target as Element).closest(OTHER_CONTROLS)) onContinue();
    };
    addEventListener("keydown", hear);
    return () => removeEventListener("keydown", hear);
  }, [onContinue]);
  return (
    <div class="table-note paper victory">
      <b class="figure">{raceTime(ms)}</b>
      <Button look="primary" onPress={onContinue}>
        {t("room.continue")}
      </Button>
    </div>
  );
}
