import { LineIcon } from "../../ui/LineIcon";

const drawings = {
  character: "M12 3a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5M5 16l3-2 1.5-3.5h5L16 14l3 2M9 16l-5 3.5q8 3 16 0L15 16",
  map: "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14m6-12v14",
  duels: "M4 4l13 13m-3 2 5-5m-2 3 3 3M20 4 7 17m3 2-5-5m2 3-3 3",
  market: "M12 4v16m-4 0h8M5 7h14M5 7l-3 7q3 3 6 0zm14 0-3 7q3 3 6 0z",
  sect: "M2 9q7 0 10-5 3 5 10 5M4 9l1 2h14l1-2M7 11v9m10-9v9M4 20h16m-10 0v-5h4v5",
  rankings: "M9 20V6h6v14M3 20v-9h6m6 3h6v6M2 20h20",
  chat: "M4 5h16v11h-9l-4 4v-4H4z",
  stone: "M7 4h10l4 6-9 11-9-11zM3 10h18M9 10l3 11 3-11",
  cultivate: "M12 19q-6-6 0-14 6 8 0 14-9 0-9-9 4 0 6 3m3 6q9 0 9-9-4 0-6 3",
  explore: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18m4 5-2.5 5.5L8 16l2.5-5.5z",
  realm: "M2 20 9 7l4 7 3-4 6 10zM18 3v3m-1.5-1.5h3",
  bag: "M9 4h6l-1.5 4q6.5 3 6.5 8 0 4-8 4t-8-4q0-5 6.5-8zm1 4h4",
  notice: "M6 17V11a6 6 0 0 1 12 0v6l2 1H4zm4 4h4",
  done: "M5 13l4 4L19 7",
};

export type IconName = keyof typeof drawings;

export function Icon({ name }: { name: IconName }) {
  return <LineIcon path={drawings[name]} />;
}
