import { useId, useState } from "preact/hooks";

/** A form whose one field is a name. It is sent once at a time, and a refusal becomes `fault`. */
export function useNaming(send: (name: string) => Promise<unknown>) {
  const [fault, setFault] = useState<unknown>(null);
  const [busy, setBusy] = useState(false);
  const note = useId();
  const onSubmit = (event: Event & { currentTarget: HTMLFormElement }) => {
    event.preventDefault();
    if (busy) return;
    setBusy(true);
    send(String(new FormData(event.currentTarget).get("name")))
      .then(() => setFault(null), setFault)
      .finally(() => setBusy(false));
  };
  const field = { name: "name", "aria-invalid": fault !== null, "aria-describedby": note };
  return { fault, busy, note, field, onSubmit };
}
