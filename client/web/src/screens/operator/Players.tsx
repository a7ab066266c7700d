import { useState } from "preact/hooks";
import { Section } from "../../ui/sections";
import type { ListedPlayer } from "../../wire/api";
import { t } from "../../words/wording";
import { PickPlayer } from "./PickPlayer";
import { PlayerDialog } from "./PlayerDialog";

export function Players() {
  const [chosen, setChosen] = useState<ListedPlayer | null>(null);
  return (
    <Section title={t("room.players")}>
      <PickPlayer onPick={setChosen} />
      {chosen && <PlayerDialog player={chosen} onClose={() => setChosen(null)} />}
    </Section>
  );
}
