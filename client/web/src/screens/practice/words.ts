/** They come with the screen, which may be the first that someone opens. */

import en from "../../../../kabal_client/wording/en/practice.json";
import nb from "../../../../kabal_client/wording/nb/practice.json";
import { addWords } from "../../words/wording";

addWords({ en: { "practice.json": en }, nb: { "practice.json": nb } });
