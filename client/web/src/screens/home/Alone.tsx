/** Playing alone, with the opponent and the deal that were chosen last. */

import { difficulty, draw } from "../../browser/preferences";
import { navigate } from "../../browser/router";
import { remembered } from "../../browser/storage";
import { difficultyInWords, dotted } from "../../game/runWords";
import { enterRoom, raceRival } from "../../session/enterRoom";
import { Button } from "../../ui/Button";
import { Choice, into } from "../../ui/Choice";
import { DialogButton } from "../../ui/Dialog";
import { request } from "../../wire/connection";
import type { Rules } from "../../wire/messages";
import { isReachable } from "../../wire/reach";
import { t } from "../../words/wording";
import { game } from "../practice/kept";
import { BOT_LEVELS } from "../room/lobby/bots";
import { Way } from "./Way";

const OPPONENTS = ["nobody", "rival", "bots"] as const;
const GRADES = ["easy", "medium", "hard"] as const;
const DRAWS = [3, 1] as const;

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
  const rules = { difficulty: difficulty.value, draw: draw.value } as Rules;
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
    <div class="alone">
      <Way
        look={isReachable.value ? "" : "primary"}
        icon="cards"
        text={t("home.alone")}
        note={goesOn() ? t("home.go_on") : note}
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
      <Choice
        label={t("room.difficulty")}
        options={(hasGrade() ? GRADES : GRADES.slice(0, 1)).map(
          (it) => [it, difficultyInWords(it)] as const,
        )}
        value={hasGrade() ? difficulty.value : "easy"}
        onChange={into(difficulty)}
      />
      <Choice
        label={t("room.draw")}
        options={DRAWS.map((it) => [it, t(`room.draw_${it}`)] as const)}
        value={draw.value}
        onChange={into(draw)}
      />
      <Button look="primary large" onPress={() => start("/practice?new")}>
        {t(goesOn() ? "room.new_deal" : "home.play")}
      </Button>
    </>
  );
}
