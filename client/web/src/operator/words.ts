/** Only the operator downloads these. */

import en from "../../../kabal_client/wording/en/operator.json";
import nb from "../../../kabal_client/wording/nb/operator.json";
import { addWords } from "../wording";

addWords({ en: { "operator.json": en }, nb: { "operator.json": nb } });
