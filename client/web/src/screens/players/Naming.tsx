import "./players.css";
import { useForm } from "../../ui/useForm";
import { explain } from "../../wire/refused";

interface Props {
  label: string;
  action: string;
  name?: string;
  onName(name: string): Promise<unknown>;
}

/** Names or renames something. A refused name stays in the field, with the cause beneath it. */
export function Naming({ label, action, name, onName }: Props) {
  const { fault, busy, note, field, onSubmit } = useForm(onName);
  return (
    <form class="naming" onSubmit={onSubmit}>
      <label class="field">
        {label}
        <input {...field} dir="auto" defaultValue={name} autocomplete="off" />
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
