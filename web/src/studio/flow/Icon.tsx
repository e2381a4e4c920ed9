const drawings = {
  start: "M8 5l11 7-11 7z",
  stop: "M6 21V4m0 1h12l-3 4 3 4H6",
  cards: "M10 7h9v14h-9zM7 17H5V3h9v1",
  ask: "M9 9a3 3 0 1 1 4.5 2.6c-1 .6-1.5 1.2-1.5 2.4m0 3.5v.01M12 2a10 10 0 1 0 .01 0",
  tell: "M4 5h16v11H11l-4 4v-4H4z",
  set: "M6 9h12M6 15h12",
  if: "M12 3l9 9-9 9-9-9z",
  loop: "M19 8a8 8 0 1 0 1 5m0-10v5h-5",
  jump: "M19 5v6a3 3 0 0 1-3 3H5m4-4l-4 4 4 4",
  call: "M3 6h18v12H3zm4 0v12M17 6v12",
  plus: "M12 6v12M6 12h12",
  minus: "M6 12h12",
  fit: "M4 9V4h5m6 0h5v5m0 6v5h-5m-6 0H4v-5",
  close: "M6 6l12 12M18 6L6 18",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  cut: "M8 16L18 3M16 16L6 3m0 12a3 3 0 1 0 .01 0M18 15a3 3 0 1 0 .01 0",
  duplicate: "M9 9h11v11H9zM5 15H4V4h11v1m-.5 7v5m-2.5-2.5h5",
  delete: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  up: "M12 19V5m-6 6l6-6 6 6",
  down: "M12 5v14m-6-6l6 6 6-6",
  unwrap: "M8 4H4v16h4m8-16h4v16h-4m-7-8h6",
  keys: "M3 7h18v11H3zm4 4h.01M12 11h.01M17 11h.01M8 15h8",
};

export type IconName = keyof typeof drawings;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg className="line-icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={drawings[name]} />
    </svg>
  );
}

type Props = { icon: IconName; label: string; onClick: () => void; disabled?: boolean };

export function IconButton({ icon, label, ...button }: Props) {
  return (
    <button type="button" className="flow-tool" aria-label={label} title={label} {...button}>
      <Icon name={icon} />
    </button>
  );
}
