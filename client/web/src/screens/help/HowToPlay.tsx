import { Button } from "../../ui/Button";
import { DialogButton } from "../../ui/Dialog";
import { Fold } from "../../ui/Fold";
import { t } from "../../words/wording";
import { GUIDES } from "./guides";

/** The guided game and all that can be looked up, behind one button. */
export function HowToPlay() {
  return (
    <DialogButton look="quiet compact how-to-play" icon="book" title={t("home.how_to_play")}>
      <Button look="primary" icon="play" href="/learn">
        {t("newcomer.learn")}
      </Button>
      <div>
        {(["rules", "tips", "controls"] as const).map((name) => {
          const Guide = GUIDES[name];
          return (
            <Fold key={name} title={t(`room.${name}`)}>
              <Guide />
            </Fold>
          );
        })}
      </div>
    </DialogButton>
  );
}
