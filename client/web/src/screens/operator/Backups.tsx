import { useState } from "preact/hooks";
import { dotted } from "../../game/runWords";
import { Button } from "../../ui/Button";
import { notify } from "../../ui/notices";
import type { KeptBackups } from "../../wire/api";
import { t, tOr } from "../../words/wording";
import { act, FactsSection, megabytes, moment } from "./facts";

const AT_FIRST = 3;

export function Backups() {
  return (
    <FactsSection<KeptBackups> title={t("operator.backups")} path="backups">
      {(state) => <Kept {...state} />}
    </FactsSection>
  );
}

function Kept({ folder, kept, backups }: KeptBackups) {
  const [showsAll, setShowsAll] = useState(false);
  const backUp = async () => {
    const { failure } = await act<KeptBackups>("backups", "POST");
    notify(t(failure ? "operator.problem_backup_failed" : "operator.backed_up"));
  };
  return (
    <>
      <p class="soft small">
        {kept ? t("operator.backups_kept", { count: kept }) : t("operator.backups_off")}
      </p>
      <ul class="operator-rows">
        {backups.slice(0, showsAll ? undefined : AT_FIRST).map((one) => (
          <li key={one.file}>
            <div>
              <b>{moment(one.taken_at)}</b>
              <span class="soft">
                {dotted(tOr(`operator.backup_${one.kind}`, one.kind), megabytes(one.bytes))}
              </span>
            </div>
          </li>
        ))}
      </ul>
      {!showsAll && backups.length > AT_FIRST && (
        <Button look="quiet compact" onPress={() => setShowsAll(true)}>
          {t("players.more")}
        </Button>
      )}
      <Button onPress={backUp}>{t("operator.back_up")}</Button>
      {backups.length > 0 && (
        <>
          <p class="soft small">{t("operator.backups_folder")}</p>
          <code class="exact">{folder}</code>
        </>
      )}
    </>
  );
}
