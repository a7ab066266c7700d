import type { ComponentChildren } from "preact";
import { useEffect, useErrorBoundary } from "preact/hooks";
import { isUninvited } from "../browser/invitation";
import { address, match } from "../browser/router";
import { BackToRoom } from "../screens/room/lobby/BackToRoom";
import { NameDialog } from "../screens/ways-back/NameForm";
import { Notices } from "../session/Notices";
import { DeadEnd } from "../ui/DeadEnd";
import { InstallOffer } from "../ui/Install";
import { onStage } from "../ui/notices";
import { Page } from "../ui/Page";
import { usePart } from "../ui/whenNeeded";
import { isBanned } from "../wire/me";
import { isReachable } from "../wire/reach";
import { t } from "../words/wording";
import { OutOfReach } from "./OutOfReach";
import { lazy, ready, type Screen, withWords } from "./routes";

export function App() {
  return (
    <>
      <OrFault>
        <OutOfReach />
        {!isBanned.value && <BackToRoom />}
        <Route path={address.value.pathname} />
        {address.value.pathname === "/" && !isUninvited.value && <InstallOffer />}
        {!isUninvited.value && <NameDialog />}
      </OrFault>
      {!onStage.value && <Notices />}
    </>
  );
}

/** An error in drawing would otherwise leave the old picture, with a button that does nothing. */
function OrFault({ children }: { children: ComponentChildren }) {
  const [fault, drawAgain] = useErrorBoundary((error) => console.error(error));
  useEffect(() => fault && drawAgain(), [address.value]);
  return fault ? <Reload text={t("room.page_fault")} /> : children;
}

/** Pages that ask for a secret of their own. */
const OPEN_TO_STRANGERS = /^\/(link|operator)\b/;
const loadInvitationPage = () => import("../screens/home/InvitationPage");
const loadBannedPage = withWords(() => import("../screens/players/BannedPage"));

function Route({ path }: { path: string }) {
  if (isUninvited.value && !OPEN_TO_STRANGERS.test(path)) {
    return <Lazy key="invitation" load={loadInvitationPage} names={{}} />;
  }
  if (isBanned.value && !OPEN_TO_STRANGERS.test(path)) {
    return <Lazy key="banned" load={loadBannedPage} names={{}} />;
  }
  for (const [pattern, Found] of Object.entries(ready)) {
    const names = match(pattern, path);
    if (names) return <Found {...names} />;
  }
  for (const [pattern, load] of Object.entries(lazy)) {
    const names = match(pattern, path);
    if (names) return <Lazy key={pattern} load={load} names={names} />;
  }
  return <DeadEnd text={t("reasons.not_found")} />;
}

function Lazy({ load, names }: { load: () => Promise<{ default: Screen }>; names: object }) {
  const [loaded, hasFailed] = usePart(load);
  if (loaded) return <loaded.default {...names} />;
  if (!hasFailed) return <Page />;
  // Some browsers never fetch a script twice, and after an upgrade it has another name.
  if (isReachable.value) return <Reload text={t("room.unreachable")} />;
  return <DeadEnd title={t("room.cannot_show")} text={t("access.comes_back")} />;
}

function Reload({ text }: { text: string }) {
  return (
    <DeadEnd title={t("room.cannot_show")} text={text}>
      <button type="button" class="button primary" onClick={() => location.reload()}>
        {t("room.try_again")}
      </button>
    </DeadEnd>
  );
}
