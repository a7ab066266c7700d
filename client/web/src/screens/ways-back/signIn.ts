import "./words";
import { forgetRoom } from "../../session/state";
import { isolated } from "../../ui/Name";
import { notify } from "../../ui/notices";
import type { SignedIn } from "../../wire/api";
import { api } from "../../wire/http";
import { me, wayBackAsked } from "../../wire/me";
import { t } from "../../words/wording";

/** Sign in with a short code or a personal link, whichever address that has. */
export async function redeem(secret: string): Promise<void> {
  become(await api<SignedIn>("/api/link", "POST", { secret }));
}

export function become(player: SignedIn): void {
  if (player.player !== me.peek()?.player) forgetRoom();
  wayBackAsked.value = null;
  me.value = player;
  notify(t("back.welcome", { name: isolated(player.name) }));
}
