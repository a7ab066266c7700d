import "./words";
import { forgetRoom } from "../../session/state";
import { isolated } from "../../ui/Name";
import { notify } from "../../ui/notices";
import type { Answer, Asked, SignedIn } from "../../wire/api";
import { api } from "../../wire/http";
import { me, wayBackAsked } from "../../wire/me";
import { t } from "../../words/wording";

/** Sign in with a short code or a personal link, whichever address that has. */
export async function redeem(secret: string): Promise<void> {
  become(await api<SignedIn>("/api/link", "POST", { secret }));
}

/** What the operator has said to a request for a way back. A yes signs this browser in. */
export async function fetchAnswer({ secret }: Asked): Promise<Answer["state"]> {
  const { player, state } = await api<Answer>("/api/way-back/answer", "POST", { secret });
  if (player) become(player);
  return state;
}

function become(player: SignedIn): void {
  if (player.player !== me.peek()?.player) forgetRoom();
  wayBackAsked.value = null;
  me.value = player;
  notify(t("back.welcome", { name: isolated(player.name) }));
}
