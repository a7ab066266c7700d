import "./page.css";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { address } from "../browser/router";
import { me, operatorDevice } from "../wire/me";
import { t } from "../words/wording";
import { Button } from "./Button";
import { Dialog } from "./Dialog";
import { Icon, type IconName } from "./Icon";
import { Rose } from "./Rose";
import { Settings } from "./Settings";

interface Props {
  /** For the browser's tab. The page draws its own heading. */
  title?: string;
  /** One slim column, for a question or a message. */
  narrow?: boolean;
  children?: ComponentChildren;
}

/** The frame of every screen but the table: the logo, the navigation and the preferences. */
export function Page({ title, narrow, children }: Props) {
  const [settingsOpen, setSettingsOpen] = useState(false);
  const main = useRef<HTMLElement>(null);
  useTitle(title);
  useEffect(() => {
    if (main.current?.contains(document.activeElement)) return; // Somebody may be typing already.
    // A screen reader starts at the new content, unless something in it wants the focus.
    const wanting = main.current?.querySelector<HTMLElement>("[data-autofocus]");
    (wanting ?? main.current)?.focus({ preventScroll: true });
  }, []);
  return (
    <div class="page">
      <header class="masthead">
        <a class="logo" href="/">
          <Rose />
          Kabal
        </a>
        <nav>
          <Tab href="/daily" icon="calendar" text={t("room.daily")} />
          <Tab href="/groups" also="/g" icon="people" text={t("home.groups")} />
          <Tab href="/boards/wins" icon="board" text={t("room.boards")} />
          {me.value && <Tab href="/me" icon="person" text={me.value.name} />}
          <Button
            look="quiet"
            icon="settings"
            label={t("room.settings")}
            onPress={() => setSettingsOpen(true)}
          />
        </nav>
      </header>
      <main ref={main} tabIndex={-1} class={narrow ? "stack narrow" : "stack"}>
        {children}
      </main>
      {settingsOpen && (
        <Dialog title={t("room.settings")} onClose={() => setSettingsOpen(false)}>
          <Settings />
          {operatorDevice.value && <Button href="/operator">{t("access.operator")}</Button>}
        </Dialog>
      )}
    </div>
  );
}

export function useTitle(title?: string): void {
  useEffect(() => {
    document.title = title ? `${title} · Kabal` : "Kabal";
  }, [title]);
}

interface TabProps {
  href: string;
  /** Another start of the paths that belong here. */
  also?: string;
  icon: IconName;
  text: string;
}

function Tab({ href, also = href, icon, text }: TabProps) {
  const start = address.value.pathname.split("/")[1];
  const here = [href, also].some((path) => path.split("/")[1] === start);
  return (
    <a class="button quiet" href={href} aria-label={text} aria-current={here && "page"}>
      <Icon name={icon} />
      <span>{text}</span>
    </a>
  );
}
