import type { ComponentChildren } from "preact";
import { t } from "../wording";
import { Button } from "./Button";
import { Page } from "./Page";
import { Rose } from "./Rose";

/** Says why there is nothing to show, and offers a way on. */
export function DeadEnd(props: { title: string; text: string; children?: ComponentChildren }) {
  return (
    <Page title={props.title} narrow>
      <Rose />
      <h1>{props.title}</h1>
      <p class="soft">{props.text}</p>
      {props.children}
      <Button look="quiet" href="/">
        {t("room.go_home")}
      </Button>
    </Page>
  );
}
