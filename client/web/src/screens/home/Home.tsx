import "./home.css";
import { useRef } from "preact/hooks";
import { Button } from "../../ui/Button";
import { Page } from "../../ui/Page";
import { me } from "../../wire/me";
import { t } from "../../words/wording";
import { ChallengeButton } from "../challenges/ChallengeButton";
import { GuideOffer } from "../help/GuideOffer";
import { JoinForm } from "../room/lobby/JoinForm";
import { Fan } from "./Fan";
import { Guides } from "./Guides";
import { Today } from "./Today";
import { practise, raceBots, raceFriends, Way } from "./Way";

export function Home() {
  // Whoever gives their name here is on the way to a game, and the page holds still until then.
  const isKnown = useRef(true);
  const player = me.value;
  isKnown.current &&= player !== null;
  return (
    <Page>
      <GuideOffer />
      {player && isKnown.current ? <Today key={player.player} name={player.name} /> : <Banner />}
    </Page>
  );
}

function Banner() {
  return (
    <>
      <div class="hero">
        <div class="hero-words">
          <h1>
            {t("room.slogan_deal")} <em>{t("room.slogan_race")}</em>
          </h1>
          <p class="soft">{t("room.pitch")}</p>
        </div>
        <Fan />
        <div class="hero-ways">
          <Button look="primary large" icon="invite" onPress={raceFriends}>
            {t("room.race_friends")}
          </Button>
          <ChallengeButton />
          <JoinForm />
        </div>
      </div>
      <div class="ways">
        <Way
          icon="bot"
          text={t("room.way_bots")}
          note={t("room.way_bots_note")}
          onPress={raceBots}
        />
        <Way
          icon="cards"
          text={t("room.way_practise")}
          note={t("room.way_practise_note")}
          onPress={practise}
        />
        <Way
          icon="calendar"
          text={t("room.way_daily")}
          note={t("room.way_daily_note")}
          href="/daily"
        />
        <Way
          icon="board"
          text={t("room.way_boards")}
          note={t("room.way_boards_note")}
          href="/boards/wins"
        />
      </div>
      <Guides />
    </>
  );
}
