import { ensurePlayer } from "../ui/NameQuestion";
import { api } from "../wire/http";
import { isRefusal } from "../wire/refused";

/** Ask for a name if need be, and then post. Null when the player would not give a name. */
export async function postAsPlayer<Reply>(path: string, body?: object): Promise<Reply | null> {
  if (!(await ensurePlayer())) return null;
  try {
    return await api<Reply>(path, "POST", body);
  } catch (fault) {
    if (!isRefusal(fault, "bad_token")) throw fault;
    return postAsPlayer(path, body);
  }
}
