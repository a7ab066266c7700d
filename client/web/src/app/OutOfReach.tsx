import "./out-of-reach.css";
import { address, reloadFromServer } from "../browser/router";
import { isOutOfReach } from "../session/Notices";
import { Button } from "../ui/Button";
import { reach } from "../wire/reach";
import { t } from "../words/wording";

/** One line above the page, which says what is possible with no server. */
export function OutOfReach() {
  // Both have their own button for it.
  const offersPractice = ["/", "/practice"].includes(address.value.pathname);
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
          {reach.value === "away" && !offersPractice && (
            <Button look="compact" href="/practice">
              {t("access.practise")}
            </Button>
          )}
        </div>
      )}
    </div>
  );
}
