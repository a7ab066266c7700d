import { useState } from "preact/hooks";
import { LANGUAGES } from "../../browser/preferences";
import { dotted } from "../../game/runWords";
import { Button } from "../../ui/Button";
import { Choice } from "../../ui/Choice";
import { Confirm, Dialog } from "../../ui/Dialog";
import { isolated } from "../../ui/Name";
import { notifyFault } from "../../ui/notices";
import { useForm } from "../../ui/useForm";
import type { ChatChoice, ChatState, GroupChat } from "../../wire/api";
import { explain } from "../../wire/refused";
import { activeLanguage, t, tOr } from "../../words/wording";
import { act, moment } from "./facts";

const SERVICES = ["slack", "teams", "discord", "json"] as const;

interface Props {
  group: GroupChat;
  onChange(group: GroupChat): void;
  onClose(): void;
}

/** All that the operator can do to one group's chat. */
export function ChatDialog({ group, onChange, onClose }: Props) {
  const [step, setStep] = useState<"address" | "disconnect" | null>(null);
  const { chat } = group;
  const name = isolated(group.name);
  const path = `groups/${group.group}/chat`;
  const connect = async (choice: ChatChoice) => {
    onChange(await act(path, "PUT", choice));
    setStep(null);
  };
  const speak = (language: ChatState["language"]) =>
    act<GroupChat>(path, "PATCH", { language }).then(onChange, notifyFault);
  if (step === "disconnect") {
    return (
      <Confirm
        title={t("chats.disconnect_question", { name })}
        text={t("chats.disconnect_note")}
        yes={t("chats.disconnect")}
        onYes={() => act(path, "DELETE").then(onClose)}
        onClose={() => setStep(null)}
      />
    );
  }
  if (!chat || step === "address") {
    return (
      <Dialog key="address" title={name} onClose={onClose}>
        <Connecting chat={chat} onConnect={connect} />
      </Dialog>
    );
  }
  return (
    <Dialog key="connected" title={name} onClose={onClose}>
      <p>
        {chat.service === "json"
          ? t("chats.connected_json")
          : t("chats.connected", { service: tOr(`chats.service_${chat.service}`, chat.service) })}
      </p>
      <Choice
        label={t("chats.language")}
        options={LANGUAGES}
        value={chat.language}
        onChange={speak}
      />
      <Button look="primary" onPress={() => act<GroupChat>(`${path}/test`, "POST").then(onChange)}>
        {t("chats.test")}
      </Button>
      <HowItGoes {...chat} />
      <div class="row even wide">
        <Button look="quiet compact" onPress={() => setStep("address")}>
          {t("chats.new_address")}
        </Button>
        <Button look="quiet compact" onPress={() => setStep("disconnect")}>
          {t("chats.disconnect")}
        </Button>
      </div>
    </Dialog>
  );
}

function Connecting(props: {
  chat: ChatState | null;
  onConnect(choice: ChatChoice): Promise<void>;
}) {
  const [service, setService] = useState(props.chat?.service ?? "slack");
  const [language, setLanguage] = useState(props.chat?.language ?? activeLanguage.value);
  const { fault, busy, note, field, onSubmit } = useForm((address) =>
    props.onConnect({ service, address, language }),
  );
  return (
    <form class="stack" onSubmit={onSubmit}>
      <Choice
        label={t("chats.service")}
        options={SERVICES.map((one) => [one, t(`chats.service_${one}`)] as const)}
        value={service}
        onChange={setService}
      />
      <p class="soft small">{tOr(`chats.where_${service}`, "")}</p>
      <label class="field">
        {t("chats.address")}
        <input {...field} inputMode="url" autocomplete="off" spellcheck={false} />
      </label>
      <p id={note} class="fault" aria-live="polite">
        {fault !== null && explain(fault)}
      </p>
      <Choice
        label={t("chats.language")}
        options={LANGUAGES}
        value={language}
        onChange={setLanguage}
      />
      <button type="submit" class="button primary" aria-busy={busy}>
        {t("chats.connect")}
      </button>
    </form>
  );
}

function HowItGoes({ service, last, waiting }: ChatState) {
  const isSent = last?.outcome === "sent";
  return (
    <div aria-live="polite">
      {last && (
        <>
          <p class={isSent ? "" : "fault"}>
            {isSent && service === "teams"
              ? t("chats.outcome_sent_teams")
              : tOr(`chats.outcome_${last.outcome}`, last.outcome)}
          </p>
          <p class="soft small">
            {dotted(moment(last.at), !isSent && last.status !== null && `HTTP ${last.status}`)}
          </p>
        </>
      )}
      {waiting > 0 && <p>{t("chats.waiting", { count: waiting })}</p>}
    </div>
  );
}
