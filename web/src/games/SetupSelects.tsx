import type { Wire } from "../api/client";
import type { useGlossary } from "../i18n/glossary";
import { Select } from "../ui/Field";

/** Every number of players that a game allows. */
export function playerCounts({ minPlayers, maxPlayers }: { minPlayers: number; maxPlayers: number }) {
  return Array.from({ length: maxPlayers - minPlayers + 1 }, (_, i) => minPlayers + i);
}

type CountProps = { label: string; counts: number[]; value: number; onChange: (count: number) => void };

/** It is absent where the rules leave no choice. */
export function PlayerCountSelect({ counts, onChange, ...select }: CountProps) {
  if (counts.length < 2) return null;
  return (
    <Select {...select} onChange={({ target }) => onChange(Number(target.value))}>
      {counts.map((count) => (
        <option key={count}>{count}</option>
      ))}
    </Select>
  );
}

type OptionProps = {
  option: Wire["RuleOption"];
  glossary: ReturnType<typeof useGlossary>;
  value: string;
  onChange: (value: string) => void;
};

export function OptionSelect({ option, glossary, value, onChange }: OptionProps) {
  return (
    <Select label={glossary.text(option.label)} value={value} onChange={({ target }) => onChange(target.value)}>
      {option.values.map((value) => (
        <option key={value} value={value}>
          {glossary.setting(value)}
        </option>
      ))}
    </Select>
  );
}
