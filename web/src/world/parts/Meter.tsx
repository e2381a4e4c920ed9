import { figure } from "../say";

type Props = { label: string; value: number; max: number; tone?: "life" | "gold" };

export function Meter({ label, value, max, tone }: Props) {
  return (
    <label className="gauge" data-tone={tone}>
      <bdi>{label}</bdi>
      <span aria-hidden="true">
        {figure(value)} / {figure(max)}
      </span>
      <meter value={value} max={max} />
    </label>
  );
}
