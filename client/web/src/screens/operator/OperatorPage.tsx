import "./operator.css";
import "./words";
import { Page } from "../../ui/Page";
import { Folded } from "../../ui/sections";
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

/** What is looked after from day to day, and folded, the rest. Each asks for its own data. */
export default function OperatorPage() {
  return (
    <OperatorOnly>
      <Page title={t("access.operator")}>
        <h1>{t("access.operator")}</h1>
        <div class="columns">
          <div class="stack">
            <WaysBack />
            <Problems />
            <Invitation />
            <Rooms />
            <Players />
          </div>
          <Folded>
            <Chats />
            <Status />
            <Backups />
            <Devices />
            <ActionLog />
          </Folded>
        </div>
      </Page>
    </OperatorOnly>
  );
}
