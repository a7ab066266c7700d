import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Icon, type IconName } from "./Icon";
import { notifyFault } from "./notices";

interface Props {
  /** Any of `primary`, `quiet`, `large` and `compact`, or a class of the caller's own. */
  look?: string;
  icon?: IconName;
  /** The name of a button that shows only its icon. */
  label?: string;
  /** Makes it a link. */
  href?: string;
  /** While a returned promise runs the button ignores presses, and a refusal is shown in words. */
  onPress?: () => unknown;
  disabled?: boolean;
  /** It is meant to be pressed again at once, as a stepper is. See secondTap.ts. */
  repeats?: boolean;
  children?: ComponentChildren;
}

export function Button(props: Props) {
  const { look = "", icon, label, href, onPress, disabled, repeats, children } = props;
  const [busy, setBusy] = useState(false);
  const shared = {
    class: `button ${look} ${children ? "" : "round"}`,
    "aria-label": label,
    title: label,
    "data-repeats": repeats || undefined,
  };
  const face = (
    <>
      {icon && <Icon name={icon} />}
      {children}
    </>
  );
  const press = () => {
    const work = busy || onPress?.();
    if (!(work instanceof Promise)) return;
    setBusy(true);
    work.catch(notifyFault).finally(() => setBusy(false));
  };
  return href ? (
    <a {...shared} href={href}>
      {face}
    </a>
  ) : (
    <button {...shared} type="button" disabled={disabled} aria-busy={busy} onClick={press}>
      {face}
    </button>
  );
}
