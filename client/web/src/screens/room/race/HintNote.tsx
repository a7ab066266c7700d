import { useEffect } from "preact/hooks";
import { announce } from "../../../browser/announce";
import type { View } from "../../../game/rules/view";
import { Icon } from "../../../ui/Icon";
import type { Hint } from "../../../wire/messages";
import { instruction, purpose, route } from "../../help/hintWords";

/** What to do and why. A screen reader is also told where, which others see on the table. */
export function HintNote({ hint, view }: { hint: Hint; view: View }) {
  const [what, why] = [instruction(view, hint.move), purpose(hint)];
  useEffect(() => announce(`${what} ${why} ${route(view, hint.move)}`.trim()), [hint, what]);
  return (
    <p class="table-note tip">
      <Icon name="hint" />
      <span>
        <b>{what}</b> {why}
      </span>
    </p>
  );
}
