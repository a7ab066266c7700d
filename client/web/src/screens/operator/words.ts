/** Only the operator downloads these. */

import chatsEn from "../../../../kabal_client/wording/en/chats.json";
import en from "../../../../kabal_client/wording/en/operator.json";
import chatsNb from "../../../../kabal_client/wording/nb/chats.json";
import nb from "../../../../kabal_client/wording/nb/operator.json";
import { addWords } from "../../words/wording";

addWords({
  en: { "operator.json": en, "chats.json": chatsEn },
  nb: { "operator.json": nb, "chats.json": chatsNb },
});
