import { Button } from "../../ui/Button";
import { Page } from "../../ui/Page";
import { t } from "../../words/wording";
import { MyData } from "./MyData";

/** In place of every other page, whose buttons would all be refused. */
export default function BannedPage() {
  return (
    <Page title={t("players.banned")} narrow>
      <h1>{t("players.banned")}</h1>
      <p class="soft">{t("players.banned_note")}</p>
      <MyData />
      <Button look="quiet" href="/link">
        {t("players.other_player")}
      </Button>
    </Page>
  );
}
