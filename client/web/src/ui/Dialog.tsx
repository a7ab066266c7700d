import "./dialog.css";
import type { ComponentChildren, ComponentProps } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../words/wording";
import { Button } from "./Button";
import { notice } from "./notices";

interface Props {
  title: string;
  onClose(): void;
  children: ComponentChildren;
}

/** Open for as long as it is drawn. A sheet from below on a phone, and a box on larger screens. */
export function Dialog({ title, onClose, children }: Props) {
  const box = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => {
    const dialog = box.current;
    dialog?.showModal();
    (dialog?.querySelector<HTMLElement>("[data-autofocus]") ?? dialog)?.focus();
    // Closing, unlike removing, gives the focus back to where it was.
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={box}
      class="paper"
      tabIndex={-1}
      aria-labelledby={heading}
      onCancel={onClose}
      onClick={(event) => event.target === box.current && onClose()}
      // Keys pressed here are not meant for the table behind.
      onKeyDown={(event) => event.stopPropagation()}
    >
      <div class="stack">
        <header>
          <h2 id={heading}>{title}</h2>
          <Button look="quiet" icon="close" label={t("room.close")} onPress={onClose} />
        </header>
        {children}
        <Notice />
      </div>
    </dialog>
  );
}

/** The page's own notices lie behind an open dialog, where nobody sees or hears them. */
function Notice() {
  const earlier = useRef(notice.peek());
  if (notice.value === earlier.current) return null;
  earlier.current = "";
  return notice.value ? (
    <p class="dialog-notice" role="alert">
      {notice.value}
    </p>
  ) : null;
}

interface Question {
  title: string;
  text: string;
  /** The words on the button that goes ahead. */
  yes: string;
  /** A choice that goes with the yes. */
  extra?: ComponentChildren;
  onYes(): unknown;
  onClose(): void;
}

/** Asks before something that cannot be taken back. */
export function Confirm({ title, text, yes, onYes, onClose, extra }: Question) {
  const goAhead = async () => {
    onClose();
    await onYes();
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <p>{text}</p>
      {extra}
      <div class="row even">
        <Button onPress={onClose}>{t("room.cancel")}</Button>
        <Button look="primary" onPress={goAhead}>
          {yes}
        </Button>
      </div>
    </Dialog>
  );
}

type Opener = ComponentProps<typeof Button>;

/** A button that asks before it acts. With no words of its own, it reads `yes`. */
export function ConfirmButton(props: Opener & Omit<Question, "onClose">) {
  const [isAsking, setAsking] = useState(false);
  return (
    <>
      <Button {...props} onPress={() => setAsking(true)}>
        {props.children ?? props.yes}
      </Button>
      {isAsking && <Confirm {...props} onClose={() => setAsking(false)} />}
    </>
  );
}

/** A button that opens a dialog, and reads as its title. */
export function DialogButton({ title, children, ...button }: Opener & { title: string }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button {...button} onPress={() => setOpen(true)}>
        {title}
      </Button>
      {isOpen && (
        <Dialog title={title} onClose={() => setOpen(false)}>
          {children}
        </Dialog>
      )}
    </>
  );
}
