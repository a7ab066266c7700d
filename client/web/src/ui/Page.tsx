import "./page.css";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { address } from "../browser/router";
import { me, operatorDevice } from "../wire/me";
import { t } from "../words/wording";
import { Button } from "./Button";
import { Dialog } from "./Dialog";
import { Icon } from "./Icon";
import { colourClass, colourOf, initialOf } from "./Racer";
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
      <header>
        <nav class="masthead">
          <a class="logo" href="/" aria-current={isAt(/^\/$/) && "page"}>
            <Rose />
            Kabal
          </a>
          <Tab href="/groups" isHere={isAt(/^\/(groups|g\/)/)}>
            <Icon name="people" />
            {t("home.groups")}
          </Tab>
          <Tab href="/boards/wins" isHere={isAt(/^\/boards/)}>
            <Icon name="board" />
            {t("room.boards")}
          </Tab>
          <Me />
          <Button look="quiet" icon="settings" onPress={() => setSettingsOpen(true)}>
            {t("room.settings")}
          </Button>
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

const isAt = (pattern: RegExp) => pattern.test(address.value.pathname);

/** A name may be too long for a phone's row, so the avatar shows who is signed in. */
function Me() {
  if (!me.value) return null;
  const href = `/p/${me.value.player}`;
  const isHere = [href, "/me"].includes(address.value.pathname);
  return (
    <Tab href={href} isHere={isHere} label={`${t("home.me")}: ${me.value.name}`}>
      {/* The initial is a picture, and no part of the word by which a voice calls the link. */}
      <span
        class={`avatar ${colourClass(colourOf(me.value))}`}
        data-initial={initialOf(me.value.name)}
      />
      {t("home.me")}
    </Tab>
  );
}

interface TabProps {
  href: string;
  isHere: boolean;
  label?: string;
  children: ComponentChildren;
}

function Tab({ href, isHere, label, children }: TabProps) {
  return (
    <a class="button quiet" href={href} aria-label={label} aria-current={isHere && "page"}>
      {children}
    </a>
  );
}
