/** The first load's Norwegian as one chunk, which only those who read it download. */

export default import.meta.glob<Record<string, string>>(
  "../../../kabal_client/wording/nb/{access,hints,home,newcomer,reasons,room,rules,table,tips}.json",
  { eager: true, import: "default" },
);
