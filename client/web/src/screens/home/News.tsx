import { Button } from "../../ui/Button";
import { DialogButton } from "../../ui/Dialog";
import { Icon } from "../../ui/Icon";
import { t } from "../../words/wording";
import type { Notice } from "./notices";

const ROWS = 3;

export function News({ notices }: { notices: Notice[] }) {
  if (!notices.length) return null;
  const shown = notices.length > ROWS ? ROWS - 1 : ROWS;
  const count = notices.length - shown;
  return (
    <div class="news">
      <List notices={notices.slice(0, shown)} leads />
      {count > 0 && (
        <DialogButton look="quiet compact" icon="bell" title={t("home.more_news", { count })}>
          <List notices={notices.slice(shown)} />
        </DialogButton>
      )}
    </div>
  );
}

function List({ notices, leads }: { notices: Notice[]; leads?: boolean }) {
  return (
    <ul class="news-list" aria-label={t("home.news")}>
      {notices.map(({ href, text, note, isCall }, at) => (
        <li key={href}>
          <Button look={leads && isCall && !at ? "primary" : ""} href={href}>
            <b>{text}</b>
            <Icon name="arrow" />
            {note && <small>{note}</small>}
          </Button>
        </li>
      ))}
    </ul>
  );
}
