/** The words of the pages that are fetched later, in both languages. */

type Texts = Record<string, string>;

export default {
  en: import.meta.glob<Texts>(
    "../../../kabal_client/wording/en/{boards,challenges,daily,groups,seasons,matches,guide,players,push,replays,statistics,schedule,tv}.json",
    { eager: true, import: "default" },
  ),
  nb: import.meta.glob<Texts>(
    "../../../kabal_client/wording/nb/{boards,challenges,daily,groups,seasons,matches,guide,players,push,replays,statistics,schedule,tv}.json",
    { eager: true, import: "default" },
  ),
};
