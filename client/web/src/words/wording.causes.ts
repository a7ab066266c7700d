/** The words for what was wrong with something typed, which few players ever need. */

import en from "../../../kabal_client/wording/en/causes.json";
import nb from "../../../kabal_client/wording/nb/causes.json";

export default { en, nb } as Record<"en" | "nb", Record<string, string>>;
