import "./players.css";
import { useId, useState } from "preact/hooks";
import { explain } from "../wire/refused";

interface Props {
  label: string;
  action: string;
  name?: string;
  autofocus?: boolean;
  onName(name: string): Promise<unknown>;
}

/** Names or renames something. A refused name stays in the field, with the cause beneath it. */
export function Naming({ label, action, name, autofocus, onName }: Props) {
  const [fault, setFault] = useState<unknown>(null);
  const [busy, setBusy] = useState(false);
  const note = useId();
  const submit = (form: HTMLFormElement) => {
    if (busy) return;
    setBusy(true);
    onName(String(new FormData(form).get("name")))
      .then(() => setFault(null), setFault)
      .finally(() => setBusy(false));
  };
  return (
    <form
      class="naming"
      onSubmit={(event) => {
        event.preventDefault();
        submit(event.currentTarget);
      }}
    >
      <label class="field">
        {label}
        <input
          name="name"
          dir="auto"
          defaultValue={name}
          autocomplete="off"
          autofocus={autofocus}
          aria-invalid={fault !== null}
          aria-describedby={note}
        />
      </label>
      <button type="submit" class="button primary" aria-busy={busy}>
        {action}
      </button>
      <p id={note} class="fault" aria-live="polite">
        {fault !== null && explain(fault)}
      </p>
    </form>
  );
}
