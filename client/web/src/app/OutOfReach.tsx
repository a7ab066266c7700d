import "./out-of-reach.css";
import { reloadFromServer } from "../browser/router";
import { isOutOfReach } from "../session/Notices";
import { Button } from "../ui/Button";
import { reach } from "../wire/reach";
import { t } from "../words/wording";

/** One line above the page, which says what is possible with no server. */
export function OutOfReach() {
  return (
    <div role="status">
      {isOutOfReach.value && (
        <div class="out-of-reach">
          <p>{t(reach.value === "locked" ? "access.locked" : "access.out_of_reach")}</p>
          {reach.value === "locked" && (
            <Button look="compact" onPress={reloadFromServer}>
              {t("access.unlock")}
            </Button>
          )}
          {reach.value === "away" && (
            <Button look="compact" href="/practice">
              {t("access.practise")}
            </Button>
          )}
        </div>
      )}
    </div>
  );
}
