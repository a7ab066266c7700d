import "./boards.css";
import { draw } from "../../browser/preferences";
import { t } from "../../words/wording";

export const BOARDS = ["wins", "fastest", "rating", "daily"] as const;

/** The times open on the player's own game, in a link that shows the same to anyone. */
const linkTo = (name: string) =>
  `/boards/${name}${name === "fastest" && draw.value === 1 ? "?draw=1" : ""}`;

/** The heading that the four boards share. */
export function Tabs({ here }: { here: string }) {
  return (
    <header class="board-heading">
      <h1>{t("room.boards")}</h1>
      <nav class="board-tabs" aria-label={t("room.boards")}>
        {BOARDS.map((name) => (
          <a key={name} href={linkTo(name)} aria-current={name === here && "page"}>
            {t(`boards.${name}`)}
          </a>
        ))}
      </nav>
    </header>
  );
}
