import { Button } from "../../ui/Button";
import { copy, share } from "../../ui/copy";
import type { GroupPage } from "../../wire/api";
import { t, tOr } from "../../words/wording";

export function GroupLink({ group: { link, reach, asks_approval } }: { group: GroupPage }) {
  const whoGetsIn = asks_approval ? "groups.invite_asks" : "groups.invite";
  return (
    <section class="group-invite stack" aria-label={t("room.invite")}>
      <code class="exact">{link}</code>
      <div class="row even wide">
        <Button icon="copy" onPress={() => copy(link)}>
          {t("room.copy_link")}
        </Button>
        <Button icon="share" onPress={() => share(t("groups.invitation", { link }))}>
          {t("room.share")}
        </Button>
      </div>
      <p class="soft small">{tOr(reach === "anyone" ? whoGetsIn : `room.reach_${reach}`, "")}</p>
    </section>
  );
}
