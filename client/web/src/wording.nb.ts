/** All Norwegian catalogues as one chunk, which only those who read it download. */

export default import.meta.glob<Record<string, string>>(
  ["../../kabal_client/wording/nb/*.json", "!**/terminal.json"],
  { eager: true, import: "default" },
);
