import { account } from "./account";
import { admin } from "./admin";
import { app } from "./app";
import { bots } from "./bots";
import { chat } from "./chat";
import { games } from "./games";
import { history } from "./history";
import { publish } from "./publish";
import { ranking } from "./ranking";
import { replay } from "./replay";
import { result } from "./result";
import { room } from "./room";
import { table } from "./table";
import { takeBack } from "./takeBack";
import { trial } from "./trial";

export const areas = {
  account,
  admin,
  app,
  bots,
  chat,
  games,
  history,
  publish,
  ranking,
  replay,
  result,
  room,
  table,
  takeBack,
  trial,
};
