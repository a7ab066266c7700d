import { enterRoom } from "../../session/enterRoom";
import { Button } from "../../ui/Button";
import { t } from "../../words/wording";

/** For whoever may see a challenge's cards. Any game of theirs on that deal is practice. */
export function PractiseButton({ challenge, look }: { challenge: string; look?: string }) {
  return (
    <Button
      look={look}
      icon="cards"
      onPress={() => enterRoom({ type: "play_challenge", challenge })}
    >
      {t("daily.practise")}
    </Button>
  );
}
