import { useEffect, useState } from "preact/hooks";
import { later } from "../../browser/timeout";
import { Button } from "../../ui/Button";
import { t } from "../../words/wording";

const AT_FIRST = 8;
const MOST = 1000;
const TYPING_MS = 250;

/** For a list that the server narrows by name: its query, its field, and its button for more. */
export function useSearch(label: string) {
  const [typed, setTyped] = useState("");
  const [name, setName] = useState("");
  const [limit, setLimit] = useState(AT_FIRST);
  useEffect(() => later(TYPING_MS, () => setName(typed.trim())), [typed]);
  const field = (
    <label class="field">
      {label}
      <input
        type="search"
        dir="auto"
        maxLength={100}
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
    </label>
  );
  const more = (total: number) =>
    limit < Math.min(total, MOST) && (
      <Button look="quiet compact" onPress={() => setLimit(Math.min(limit * 5, MOST))}>
        {t("players.more")}
      </Button>
    );
  return { name, query: new URLSearchParams({ name, limit: String(limit) }), field, more };
}
