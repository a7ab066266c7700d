import { useId, useState } from "preact/hooks";

/** A form that is sent once at a time, with the text of its `field`. A refusal becomes `fault`. */
export function useForm(send: (text: string) => Promise<unknown>) {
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
