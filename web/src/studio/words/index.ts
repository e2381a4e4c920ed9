import { addWords } from "../../i18n/words/words";
import { fields } from "./fields";
import { flow } from "./flow";
import { parts } from "./parts";
import { studio } from "./studio";
import { testing } from "./testing";

export const areas = addWords({ fields, flow, parts, studio, testing });
