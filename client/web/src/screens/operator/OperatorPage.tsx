import "./operator.css";
import "./words";
import { Page } from "../../ui/Page";
import { t } from "../../words/wording";
import { ActionLog } from "./ActionLog";
import { Backups } from "./Backups";
import { Chats } from "./Chats";
import { Devices } from "./Devices";
import { Invitation } from "./Invitation";
import { OperatorOnly } from "./OperatorOnly";
import { Players } from "./Players";
import { Problems } from "./Problems";
import { Rooms } from "./Rooms";
import { Status } from "./Status";
import { WaysBack } from "./WaysBack";

/** In the order of a phone's screen. Each asks for its own data, with `useFacts`. */
const SECTIONS = [
  WaysBack,
  Problems,
  Invitation,
  Rooms,
  Players,
  Chats,
  Status,
  Backups,
  Devices,
  ActionLog,
];

export default function OperatorPage() {
  return (
    <OperatorOnly>
      <Page title={t("access.operator")}>
        <h1>{t("access.operator")}</h1>
        <div class="operator">
          {SECTIONS.map((Section) => (
            <Section key={Section} />
          ))}
        </div>
      </Page>
    </OperatorOnly>
  );
}
