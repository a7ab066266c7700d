import { navigate } from "../../browser/router";
import { forgetRoom } from "../../session/state";
import { ConfirmButton } from "../../ui/Dialog";
import { notify } from "../../ui/notices";
import { Download, Section } from "../../ui/sections";
import { api } from "../../wire/http";
import { isBanned, me } from "../../wire/me";
import { t } from "../../words/wording";

export function MyData() {
  return (
    <Section title={t("players.data")}>
      <p class="soft">{t("players.data_note")}</p>
      <div class="row even wide">
        <Download href="/api/me/data" file="kabal-my-data.json" text={t("players.download")} />
        <ConfirmButton
          look="danger"
          title={t("players.delete_question")}
          text={t("players.delete_note")}
          yes={t("players.delete_yes")}
          onYes={deleteMe}
        >
          {t("players.delete")}
        </ConfirmButton>
      </div>
    </Section>
  );
}

async function deleteMe(): Promise<void> {
  await api("/api/me", "DELETE");
  me.value = null;
  isBanned.value = false;
  forgetRoom();
  navigate("/");
  notify(t("players.deleted_notice"));
}
