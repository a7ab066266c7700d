/** Few players ever need these. */

import en from "../../../../kabal_client/wording/en/back.json";
import nb from "../../../../kabal_client/wording/nb/back.json";
import { addWords } from "../../words/wording";

addWords({ en: { "back.json": en }, nb: { "back.json": nb } });
