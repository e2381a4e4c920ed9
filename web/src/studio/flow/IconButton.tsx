import { Icon, type IconName } from "../Icon";

type Props = { icon: IconName; label: string; onClick: () => void; disabled?: boolean };

export function IconButton({ icon, label, ...button }: Props) {
  return (
    <button type="button" className="flow-tool" aria-label={label} title={label} {...button}>
      <Icon name={icon} />
    </button>
  );
}
