/** What a player can look up, from the home page or in the middle of a race. */

import { keyHelp } from "../../game/table/keys";
import { t } from "../../words/wording";

const RULES = ["goal", "columns", "kings", "hidden", "draw", "back", "race", "restart"] as const;
const TIPS = [1, 2, 3, 4, 5, 6, 7, 8, 9] as const;

export const GUIDES = {
  rules: () => <Numbered lines={RULES.map((rule) => t(`rules.${rule}`))} />,
  tips: () => <Numbered lines={TIPS.map((tip) => t(`tips.${tip}`))} />,
  controls: Controls,
};

function Numbered({ lines }: { lines: string[] }) {
  return (
    <ol class="guide">
      {lines.map((line) => (
        <li key={line}>{line}</li>
      ))}
    </ol>
  );
}

function Controls() {
  return (
    <>
      <p>{t("room.by_hand")}</p>
      <dl class="key-list">
        {keyHelp().flatMap(({ keys, does }) => [
          <dt key={`keys ${does}`} class="row">
            {keys.map((key) => (
              <kbd key={key}>{key}</kbd>
            ))}
          </dt>,
          <dd key={does}>{does}</dd>,
        ])}
      </dl>
    </>
  );
}
