import { addWords } from "../../i18n/words/words";
import { motion } from "./motion";
import { play } from "./play";
import "./refusals";

export const areas = addWords({ motion, play });
