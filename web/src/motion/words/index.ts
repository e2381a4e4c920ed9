import { addWords } from "../../i18n/words/words";
import { motion } from "./motion";
import "./refusals";

export const areas = addWords({ motion });
