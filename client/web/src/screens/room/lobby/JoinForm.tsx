import { navigate } from "../../../browser/router";
import { roomCode } from "../../../browser/typed";
import { enterRoom } from "../../../session/enterRoom";
import { Button } from "../../../ui/Button";
import { DeadEnd } from "../../../ui/DeadEnd";
import { Icon } from "../../../ui/Icon";
import { t } from "../../../words/wording";

/** Takes a code in any case and with any spacing, or a room's whole link. */
export function JoinForm({ to = "/r/", action = t("room.join") }) {
  const go = (form: HTMLFormElement) => {
    const code = roomCode(String(new FormData(form).get("code")));
    if (code) navigate(`${to}${encodeURIComponent(code)}`);
  };
  return (
    <form
      class="join-form field"
      onSubmit={(event) => {
        event.preventDefault();
        go(event.currentTarget);
      }}
    >
      <input
        name="code"
        data-autofocus
        aria-label={t("room.code")}
        placeholder={t("room.code")}
        autocomplete="off"
        autocapitalize="characters"
        spellcheck={false}
        enterkeyhint="go"
        required
      />
      <button type="submit" class="button quiet">
        {action}
        <Icon name="arrow" />
      </button>
    </form>
  );
}

export function WrongCode() {
  return (
    <DeadEnd title={t("room.wrong_code")} text={t("reasons.no_such_room")}>
      <JoinForm />
      <Button look="primary large" onPress={() => enterRoom({ type: "create_room" })}>
        {t("room.new_room")}
      </Button>
    </DeadEnd>
  );
}
