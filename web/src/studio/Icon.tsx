import { LineIcon } from "../ui/LineIcon";

const drawings = {
  // The frame
  back: "M15 5l-7 7 7 7",
  undo: "M9 5 4 10l5 5M4 10h10.5a4.75 4.75 0 0 1 0 9.5H11",
  redo: "m15 5 5 5-5 5m5-5H9.5a4.75 4.75 0 0 0 0 9.5H13",
  revisions: "M4 12a8 8 0 1 0 2.6-5.9L4 8.5M4 4v4.5h4.5M12 8v4.5l3 1.8",
  files: "M6 3h8l4 4v14H6zm8 0v4h4M9.5 13.5 12 16l2.5-2.5M12 10.5V16",
  parts: "M4 8h9v12H4zm5 0V4h11v12h-7",
  flow: "M8 3h8v5H8zm4 5v4m-6 4v-4h12v4M3 16h6v5H3zm12 0h6v5h-6z",
  text: "M4 6h16M8 10.5h12M8 15h8M4 19.5h10",
  test: "M7 4.5v15L19 12z",
  playtest: "M5 20v-7m7 7V4m7 16V9",
  close: "m6 6 12 12M18 6 6 18",
  fine: "m5 12.5 4.5 4.5L19 7.5",
  warning: "M12 4 2.5 20h19zm0 6v4.5m0 2.7v.1",
  mistake: "M12 3.5a8.5 8.5 0 1 0 0 17 8.5 8.5 0 0 0 0-17M12 8v4.5m0 3.4v.1",
  add: "M12 5v14M5 12h14",
  import: "M4 15v5h16v-5M12 15V4M7.5 8.5 12 4l4.5 4.5",
  fork: "M12 20v-7L6 6m6 7 6-7M6 10V6h4m4 0h4v4",
  // Nodes, and what is done with them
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
  minus: "M6 12h12",
  fit: "M4 9V4h5m6 0h5v5m0 6v5h-5m-6 0H4v-5",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  cut: "M8 16L18 3M16 16L6 3m0 12a3 3 0 1 0 .01 0M18 15a3 3 0 1 0 .01 0",
  duplicate: "M9 9h11v11H9zM5 15H4V4h11v1m-.5 7v5m-2.5-2.5h5",
  delete: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  up: "M12 19V5m-6 6l6-6 6 6",
  down: "M12 5v14m-6-6l6 6 6-6",
  unwrap: "M8 4H4v16h4m8-16h4v16h-4m-7-8h6",
  keys: "M3 7h18v11H3zm4 4h.01M12 11h.01M17 11h.01M8 15h8",
  // Parts
  earlier: "M14 6l-6 6 6 6",
  later: "M10 6l6 6-6 6",
  upload: "M12 16V4M7 9l5-5 5 5M5 20h14",
};

export type IconName = keyof typeof drawings;

export function Icon({ name }: { name: IconName }) {
  return <LineIcon path={drawings[name]} />;
}
