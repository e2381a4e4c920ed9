import { Cultivation } from "./Cultivation";
import { Equipment } from "./Equipment";
import { Exploration } from "./Exploration";
import { Guide } from "./Guide";
import { Inventory } from "./Inventory";
import { Realms } from "./Realms";
import { Traits } from "./Traits";
import { Vitals } from "./Vitals";
import "./character.css";

export function CharacterPage() {
  return (
    <div className="world-columns character-page">
      <Guide />
      <Cultivation />
      <Exploration />
      <Realms />
      <Vitals />
      <Inventory />
      <Traits />
      <Equipment />
    </div>
  );
}
