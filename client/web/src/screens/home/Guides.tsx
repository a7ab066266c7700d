import { useState } from "preact/hooks";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { t } from "../../words/wording";
import { GuideLink } from "../help/GuideOffer";
import { GUIDES } from "../help/guides";

export function Guides() {
  const [open, show] = useState<keyof typeof GUIDES | null>(null);
  const Guide = open && GUIDES[open];
  return (
    <div class="row guides">
      <GuideLink />
      {(["tips", "controls"] as const).map((name) => (
        <Button key={name} look="quiet compact" onPress={() => show(name)}>
          {t(`room.${name}`)}
        </Button>
      ))}
      {Guide && (
        <Dialog title={t(`room.${open}`)} onClose={() => show(null)}>
          <Guide />
        </Dialog>
      )}
    </div>
  );
}
