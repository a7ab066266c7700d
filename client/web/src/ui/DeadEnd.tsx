import type { ComponentChildren } from "preact";
import { t } from "../words/wording";
import { Button } from "./Button";
import { Page } from "./Page";
import { Rose } from "./Rose";

interface Props {
  title?: string;
  text: string;
  children?: ComponentChildren;
}

/** Says why there is nothing to show, and offers a way on. */
export function DeadEnd({ title = t("room.nothing_here"), text, children }: Props) {
  return (
    <Page title={title} narrow>
      <Rose />
      <h1>{title}</h1>
      <p class="soft">{text}</p>
      {children}
      <Button look="quiet" href="/">
        {t("room.go_home")}
      </Button>
    </Page>
  );
}
