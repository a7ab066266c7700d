/** The first load's English as one chunk, which only those who read it download. */

export default import.meta.glob<Record<string, string>>(
  "../../../kabal_client/wording/en/{access,hints,home,newcomer,reasons,room,rules,table,tips}.json",
  { eager: true, import: "default" },
);
