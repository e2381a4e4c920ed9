import { addWords } from "../../i18n/words/words";
import { campaign, city, figures, report, results } from "./campaign";
import { advice, character, guide } from "./character";
import { simulator } from "./simulator";
import { duels, feed, market, sect } from "./social";
import { gate, notices, world } from "./world";
import "./refusals";

export const areas = addWords({
  advice,
  campaign,
  character,
  city,
  duels,
  feed,
  figures,
  gate,
  guide,
  market,
  notices,
  report,
  results,
  sect,
  simulator,
  world,
});
