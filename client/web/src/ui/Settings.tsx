import {
  fourColour,
  LANGUAGES,
  language,
  largePrint,
  leftHanded,
  muted,
  reducedMotion,
  theme,
} from "../browser/preferences";
import { pushLanguage } from "../browser/push";
import { t } from "../words/wording";
import { Choice, into, Switch } from "./Choice";
import { Install } from "./Install";
import { whenNeeded } from "./whenNeeded";

const PushSwitch = whenNeeded(() => import("./Push"));

const THEMES = ["auto", "light", "dark"] as const;
const SWITCHES = [
  ["four_colour", fourColour],
  ["left_handed", leftHanded],
  ["muted", muted],
  ["reduced_motion", reducedMotion],
] as const;

export function Settings() {
  return (
    <>
      <Choice
        label={t("room.language")}
        options={LANGUAGES}
        value={language.value}
        onChange={into(language)}
      />
      <Choice
        label={t("room.theme")}
        options={THEMES.map((each) => [each, t(`room.theme_${each}`)] as const)}
        value={theme.value}
        onChange={into(theme)}
      />
      <div>
        <Switch label={t("table.large_print")} on={largePrint.value} onChange={into(largePrint)} />
        {SWITCHES.map(([name, on]) => (
          <Switch key={name} label={t(`room.${name}`)} on={on.value} onChange={into(on)} />
        ))}
        {pushLanguage.value && <PushSwitch />}
      </div>
      <Install />
    </>
  );
}
