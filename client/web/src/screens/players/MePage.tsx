import "./players.css";
import { useEffect, useState } from "preact/hooks";
import { Button } from "../../ui/Button";
import { Switch } from "../../ui/Choice";
import { copy } from "../../ui/copy";
import { DeadEnd } from "../../ui/DeadEnd";
import { Fold } from "../../ui/Fold";
import { ensurePlayer } from "../../ui/NameQuestion";
import { notify, notifyFault } from "../../ui/notices";
import { Page } from "../../ui/Page";
import { Section } from "../../ui/sections";
import type { Devices, PersonalLink, RivalChoice, SignedIn } from "../../wire/api";
import { api, syncCookie, useApi } from "../../wire/http";
import { me } from "../../wire/me";
import { useAddressLasts } from "../../wire/useLinkTo";
import { t } from "../../words/wording";
import { ShowCode } from "../ways-back/ShowCode";
import { MyData } from "./MyData";
import { Naming } from "./Naming";

export default function MePage() {
  if (me.value) return <Mine key={me.value.token} player={me.value} />;
  return (
    <DeadEnd title={t("players.stranger")} text={t("players.stranger_note")}>
      <Button look="primary large" onPress={ensurePlayer}>
        {t("players.give_name")}
      </Button>
    </DeadEnd>
  );
}

function Mine({ player }: { player: SignedIn }) {
  // Another device may have renamed or deleted the player. This also sets the download's cookie.
  useEffect(() => void syncCookie(), []);
  const devices = useApi<Devices>("/api/me/devices");
  const rename = async (name: string) => {
    me.value = await api<SignedIn>("/api/me", "PATCH", { name });
    notify(t("players.saved"));
  };
  return (
    <Page title={t("players.settings")}>
      <h1>{t("players.settings")}</h1>
      <div class="columns">
        <Section title={t("players.name")}>
          <Naming
            label={t("room.your_name")}
            action={t("players.save")}
            name={player.name}
            onName={rename}
          />
        </Section>
        <AsRival />
        <ShowCode onClose={devices.reload}>
          <Link devices={devices.reply} reload={devices.reload} />
        </ShowCode>
        <MyData />
      </div>
    </Page>
  );
}

function Link({ devices, reload }: { devices?: Devices; reload(): void }) {
  const [url, setUrl] = useState<string | null>(null);
  const lasts = useAddressLasts();
  const make = async () => {
    setUrl((await api<PersonalLink>("/api/me/link", "POST")).url);
    reload();
  };
  const revoke = async () => {
    await api("/api/me/link", "DELETE");
    setUrl(null);
    reload();
    notify(t("players.revoked"));
  };
  return (
    <>
      {(lasts || devices?.has_link) && (
        <Fold title={t("players.link")}>
          <p class="soft">{t("players.link_note")}</p>
          {url && <code class="exact">{url}</code>}
          {devices?.has_link && <p>{t(url ? "players.link_once" : "players.link_exists")}</p>}
          <div class="row even wide">
            {url ? (
              <Button look="primary" icon="copy" onPress={() => copy(url)}>
                {t("room.copy_link")}
              </Button>
            ) : (
              lasts && (
                <Button onPress={make}>
                  {t(devices?.has_link ? "players.new_link" : "players.make_link")}
                </Button>
              )
            )}
            {devices?.has_link && <Button onPress={revoke}>{t("players.revoke")}</Button>}
          </div>
        </Fold>
      )}
      {devices && devices.count > 1 && (
        <div class="row apart">
          <p class="soft small">{t("players.devices", { count: devices.count })}</p>
          <Button look="compact" onPress={() => api("/api/me/devices", "DELETE").then(reload)}>
            {t("players.sign_out_others")}
          </Button>
        </div>
      )}
    </>
  );
}

function AsRival() {
  const { reply } = useApi<RivalChoice>("/api/me/rival");
  const [chosen, setChosen] = useState<boolean>();
  const on = chosen ?? reply?.offer_runs;
  const choose = async (offer_runs: boolean) => {
    setChosen(offer_runs);
    try {
      await api("/api/me/rival", "PUT", { offer_runs });
      notify(t("players.saved"));
    } catch (fault) {
      setChosen(on);
      notifyFault(fault);
    }
  };
  return (
    <Section title={t("players.as_rival")}>
      <p class="soft">{t("players.as_rival_note")}</p>
      {on !== undefined && <Switch label={t("players.offer_runs")} on={on} onChange={choose} />}
    </Section>
  );
}
