import "./home.css";
import { enterRoom } from "../../session/enterRoom";
import { Button } from "../../ui/Button";
import { DialogButton } from "../../ui/Dialog";
import { Named } from "../../ui/Name";
import { Page } from "../../ui/Page";
import { me } from "../../wire/me";
import { isReachable } from "../../wire/reach";
import { t } from "../../words/wording";
import { ChallengeWithChoices } from "../challenges/ChallengeButton";
import { GuideOffer } from "../help/GuideOffer";
import { HowToPlay } from "../help/HowToPlay";
import { JoinForm } from "../room/lobby/JoinForm";
import { Alone } from "./Alone";
import { Daily } from "./Daily";
import { Fan } from "./Fan";
import { News } from "./News";
import { noticesOf } from "./notices";
import { useHome } from "./useHome";

/** The news, and three ways to play. News takes its room from the picture, so no button moves. */
export function Home() {
  const { page, game, room } = useHome();
  const notices = page && isReachable.value ? noticesOf(page, game, room) : [];
  const friendsComeFirst = isReachable.value && !notices[0]?.isCall;
  return (
    <Page>
      <div class="home">
        <div class="hero">
          <Fan />
          <Heading />
          <News notices={notices} />
          <GuideOffer />
        </div>
        <div class="ways">
          <div class="with-friends">
            <Button
              look={friendsComeFirst ? "primary large" : "large"}
              icon="invite"
              onPress={() => enterRoom({ type: "create_room" })}
            >
              {t("room.race_friends")}
            </Button>
            <ChallengeWithChoices />
            <DialogButton title={t("home.have_code")}>
              <JoinForm />
            </DialogButton>
          </div>
          <Daily page={page} />
          <Alone />
          <HowToPlay />
        </div>
      </div>
    </Page>
  );
}

function Heading() {
  if (me.value) {
    return (
      <h1 class="hello">
        <Named text={t("home.hello")} label={me.value.name} />
      </h1>
    );
  }
  return (
    <>
      <h1 class="slogan">
        {t("room.slogan_deal")} <em>{t("room.slogan_race")}</em>
      </h1>
      <p class="soft">{t("room.pitch")}</p>
    </>
  );
}
