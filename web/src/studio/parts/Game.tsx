import { useTranslation } from "react-i18next";
import { Field, Select, TextArea } from "../../ui/Field";
import { type Design, nodes } from "../design";
import { useStudio } from "../useStudio";
import { Choice, Count } from "./controls";
import { Problems } from "./Part";

const mostSeats = 12;
const teamCounts = [2, 3, 4, 5, 6];

/** The settings of the game as a whole. */
export function Game() {
  const { t } = useTranslation();
  const { design, change } = useStudio();
  const { name, description = "", players, teams = 0, lowestScoreWins = false } = design;
  const set = (entries: Partial<Design>) => change((old) => ({ ...old, ...entries }), `game.${Object.keys(entries)}`);
  const namesWinners = [...nodes(design)].some(({ statement }) => statement.function === "win");
  return (
    <div className="part" data-path="game">
      <Problems path="game" />
      <div className="part-form">
        <div className="part-fields">
          <Field label={t("parts.gameName")} dir="auto" value={name} onChange={(e) => set({ name: e.target.value })} />
          <div className="part-pair">
            <Count
              label={t("parts.fewestPlayers")}
              value={players.min}
              min={1}
              max={mostSeats}
              onChange={(min) => set({ players: { min, max: Math.max(min, players.max) } })}
            />
            <Count
              label={t("parts.mostPlayers")}
              value={players.max}
              min={players.min}
              max={mostSeats}
              onChange={(max) => set({ players: { ...players, max } })}
            />
          </div>
        </div>
        <TextArea
          label={t("parts.description")}
          rows={2}
          value={description}
          onChange={(event) => set({ description: event.target.value || undefined })}
        />
        <div className="part-fields">
          <Select
            label={t("parts.teams")}
            hint={teams ? t("parts.teamsHint") : undefined}
            value={teams}
            onChange={(event) => set({ teams: Number(event.target.value) || undefined })}
          >
            {[...new Set([0, ...teamCounts, teams])].map((count) => (
              <option key={count} value={count}>
                {count ? t("parts.teamCount", { count }) : t("parts.noTeams")}
              </option>
            ))}
          </Select>
          <div>
            <Choice
              label={t(namesWinners ? "parts.whoRanksHigher" : "parts.whoWins")}
              value={lowestScoreWins}
              choices={[
                [false, t("parts.highestScore")],
                [true, t("parts.lowestScore")],
              ]}
              onChange={(lowest) => set({ lowestScoreWins: lowest || undefined })}
            />
            {namesWinners && <p className="muted">{t("parts.flowNamesWinners")}</p>}
          </div>
        </div>
      </div>
    </div>
  );
}
