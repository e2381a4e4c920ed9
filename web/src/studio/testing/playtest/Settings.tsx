import { useTranslation } from "react-i18next";
import type { Wire } from "../../../api/client";
import { useGlossary } from "../../../i18n/glossary";
import { Select } from "../../../ui/Field";
import { useFigures } from "../../../ui/figures";
import { SetupFields } from "../SetupFields";
import type { Plan } from "./useJob";

const sizes = [100, 1000, 10_000, 100_000];
const bots = ["random", "easy", "medium", "hard"] as const;

type Props = { setup?: Wire["TestSetup"]; plan: Plan; onChange: (plan: Plan) => void };

export function Settings({ setup, plan, onChange }: Props) {
  const { t } = useTranslation();
  const glossary = useGlossary();
  const { whole } = useFigures();
  const change = (part: Plan) => onChange({ ...plan, ...part });
  const varies = setup && setup.minPlayers < setup.maxPlayers;
  return (
    <>
      <div className="fields">
        {setup && <SetupFields setup={setup} chosen={plan} onChange={change} />}
        <Select
          label={t("testing.games")}
          value={plan.games ?? 0}
          onChange={({ target }) => change({ games: Number(target.value) })}
        >
          <option value={0}>{t("testing.someSeconds")}</option>
          {sizes.map((size) => (
            <option key={size} value={size}>
              {whole(size)}
            </option>
          ))}
        </Select>
        <Select
          label={t("testing.bots")}
          value={plan.bots?.[0]}
          onChange={({ target }) => change({ bots: [target.value] })}
        >
          {bots.map((bot) => (
            <option key={bot} value={bot}>
              {t(`testing.bot_${bot}`)}
            </option>
          ))}
        </Select>
        {setup && (varies || setup.options.length > 0) && (
          <Select
            label={t("testing.compare")}
            value={plan.compare ?? ""}
            onChange={({ target }) => change({ compare: target.value })}
          >
            <option value="">{t("testing.compareNothing")}</option>
            {varies && <option value="players">{t("testing.players")}</option>}
            {setup.options.map(({ name, label }) => (
              <option key={name} value={name}>
                {glossary.text(label)}
              </option>
            ))}
          </Select>
        )}
      </div>
      <label>
        <input
          type="checkbox"
          checked={plan.skill ?? false}
          onChange={({ target }) => change({ skill: target.checked })}
        />
        {t("testing.measureSkill")}
      </label>
    </>
  );
}
