import { useState } from "preact/hooks";
import { navigate } from "../../browser/router";
import { Button } from "../../ui/Button";
import { Switch } from "../../ui/Choice";
import { Confirm, Dialog } from "../../ui/Dialog";
import { notifyFault } from "../../ui/notices";
import type { SeasonPage } from "../../wire/api";
import { api } from "../../wire/http";
import { t } from "../../words/wording";
import { Naming } from "../players/Naming";

interface Props {
  group: string;
  season: SeasonPage;
  path: string;
  onChange(): void;
}

export function ChangeSeason({ group, season, path, onChange }: Props) {
  const [open, show] = useState<"change" | "delete" | null>(null);
  const close = () => show(null);
  const change = (body: object) => api(path, "PATCH", body).then(onChange);
  return (
    <>
      <Button look="quiet compact" icon="settings" onPress={() => show("change")}>
        {t("seasons.change")}
      </Button>
      {open === "change" && (
        <Dialog title={t("seasons.change")} onClose={close}>
          <Naming
            label={t("seasons.name")}
            action={t("players.save")}
            name={season.name}
            onName={(name) => change({ name }).then(close)}
          />
          {!season.ended && (
            <Switch
              label={t("seasons.repeats")}
              on={season.repeats}
              onChange={(repeats) =>
                change({ repeats }).catch((fault) => {
                  close();
                  notifyFault(fault);
                })
              }
            />
          )}
          {season.can_delete && (
            <Button look="danger" onPress={() => show("delete")}>
              {t("seasons.delete")}
            </Button>
          )}
        </Dialog>
      )}
      {open === "delete" && (
        <Confirm
          title={t("seasons.delete_question")}
          text={t("seasons.delete_note")}
          yes={t("seasons.delete")}
          onYes={() => api(path, "DELETE").then(() => navigate(`/g/${group}`, { replace: true }))}
          onClose={close}
        />
      )}
    </>
  );
}
