import type { ComponentChildren } from "preact";
import { Qr } from "../../ui/Qr";
import { useLinkTo } from "../../wire/useLinkTo";
import { t } from "../../words/wording";
import type { Feed } from "./feed";

/** The way in, for whoever is still to come: large in the lobby, and in a corner after that. */
export function WayIn({ feed, large }: { feed: Feed; large?: boolean }) {
  const { code, locked } = feed.room.value ?? {};
  const linkTo = useLinkTo();
  if (locked) return <p class="tv-line soft">{t("tv.locked")}</p>;
  const link = linkTo(`/r/${code}`);
  return (
    <a class={large ? "tv-way-in large" : "tv-way-in"} href={`/r/${code}`}>
      <Qr link={link} alt={t("room.qr")} />
      <span>
        <span class="soft">{t(large ? "tv.scan" : "room.join")}</span>
        <b class="tv-code">{code}</b>
        {large && <span class="tv-address">{link.replace(/^https?:\/\//, "")}</span>}
      </span>
    </a>
  );
}

interface Props {
  feed: Feed;
  above?: ComponentChildren;
  /** For the right-hand corner. */
  beside?: ComponentChildren;
  children: ComponentChildren;
}

export function Header({ feed, above, beside, children }: Props) {
  return (
    <header class="tv-header">
      <WayIn feed={feed} />
      <div class="tv-title">
        {above && <p class="soft">{above}</p>}
        {children}
      </div>
      <div class="tv-corner">{beside}</div>
    </header>
  );
}
