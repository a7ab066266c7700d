import { useState } from "preact/hooks";
import { t } from "../wording";
import { Button } from "./Button";

const SHOWN = 8;
const LONGEST_SHORT_LIST = SHOWN + 2;

/** The head of a long list and the player's own row, and a button that shows the rest. */
export function useShortList<Row>(rows: Row[], isMine: (row: Row) => boolean) {
  const [whole, setWhole] = useState(false);
  if (whole || rows.length <= LONGEST_SHORT_LIST) return { shown: rows, more: null };
  return {
    shown: rows.filter((row, index) => index < SHOWN || isMine(row)),
    more: (
      <Button look="quiet compact" onPress={() => setWhole(true)}>
        {t("room.show_all", { count: rows.length })}
      </Button>
    ),
  };
}
