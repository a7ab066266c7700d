import { useState } from "preact/hooks";
import { t } from "../words/wording";
import { Button } from "./Button";

/** The head of a long list and the player's own row, and a button that shows the rest. */
export function useShortList<Row>(rows: Row[], isMine: (row: Row) => boolean, first = 8) {
  const [whole, setWhole] = useState(false);
  // The button takes as much room as the last two rows would.
  if (whole || rows.length <= first + 2) return { shown: rows, more: null };
  return {
    shown: rows.filter((row, index) => index < first || isMine(row)),
    more: (
      <Button look="quiet compact" onPress={() => setWhole(true)}>
        {t("room.show_all", { count: rows.length })}
      </Button>
    ),
  };
}
