import "./boards.css";
import { t } from "../../words/wording";

export const BOARDS = ["wins", "fastest", "rating", "daily"] as const;

/** The heading that the four boards share. */
export function Tabs({ here }: { here: string }) {
  return (
    <header class="board-heading">
      <h1>{t("room.boards")}</h1>
      <nav class="board-tabs" aria-label={t("room.boards")}>
        {BOARDS.map((name) => (
          <a key={name} href={`/boards/${name}`} aria-current={name === here && "page"}>
            {t(`boards.${name}`)}
          </a>
        ))}
      </nav>
    </header>
  );
}
