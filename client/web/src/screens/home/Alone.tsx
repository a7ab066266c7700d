/** Playing alone, with the opponent and the deal that were chosen last. */

import { difficulty, draw } from "../../browser/preferences";
import { navigate } from "../../browser/router";
import { remembered } from "../../browser/storage";
import { DealChoices } from "../../game/RuleChoices";
import { difficultyInWords, dotted } from "../../game/runWords";
import { usualRules } from "../../game/usualRules";
import { enterRoom, raceRival } from "../../session/enterRoom";
import { Button } from "../../ui/Button";
import { Choice, into } from "../../ui/Choice";
import { DialogButton } from "../../ui/Dialog";
import { request } from "../../wire/connection";
import { isReachable } from "../../wire/reach";
import { t } from "../../words/wording";
import { game } from "../practice/kept";
import { BOT_LEVELS } from "../room/lobby/bots";
import { Way } from "./Way";

const OPPONENTS = ["nobody", "rival", "bots"] as const;

const chosen = remembered<(typeof OPPONENTS)[number]>("opponent", "nobody");

/** Only practice needs no server. */
const opponent = () => (isReachable.value ? chosen.value : "nobody");

/** A rival's game was played on an easy deal. */
const hasGrade = () => opponent() !== "rival";

/** Practice takes up an unfinished game, whatever has been chosen since. */
const goesOn = () => opponent() === "nobody" && game.signal.value !== null;

function start(practice = "/practice"): unknown {
  if (opponent() === "nobody") return navigate(practice);
  return opponent() === "rival" ? raceRival() : raceBots();
}

function raceBots(): Promise<boolean> {
  const rules = { ...usualRules(), difficulty: difficulty.value };
  return enterRoom({ type: "create_room", rules }, () =>
    // The server takes them in order, so none need wait for the one before.
    Promise.all([
      ...BOT_LEVELS.map((level) => request({ type: "add_bot", level })),
      request({ type: "start" }),
    ]),
  );
}

export function Alone() {
  const against = opponent();
  const note = dotted(
    against !== "nobody" && t(`home.opponent_${against}`),
    hasGrade() && difficultyInWords(difficulty.value),
    t(`room.draw_${draw.value}`),
  );
  return (
    <div class="split">
      <Way
        look={isReachable.value ? "" : "primary"}
        icon="cards"
        text={t("home.alone")}
        note={goesOn() ? t("home.back_to_game") : note}
        onPress={() => start()}
      />
      <DialogButton look="way-choices" icon="settings" title={t("home.choose")}>
        <Choices />
      </DialogButton>
    </div>
  );
}

function Choices() {
  return (
    <>
      {isReachable.value && (
        <div>
          <Choice
            label={t("home.opponent")}
            options={OPPONENTS.map((it) => [it, t(`home.opponent_${it}`)] as const)}
            value={chosen.value}
            onChange={into(chosen)}
          />
          <p class="choice-note soft small">{t(`home.about_${chosen.value}`)}</p>
        </div>
      )}
      <DealChoices isAlwaysEasy={!hasGrade()} />
      <Button look="primary large" onPress={() => start("/practice?new")}>
        {t(goesOn() ? "room.new_deal" : "home.play")}
      </Button>
    </>
  );
}
