// Scores follow from confirmed counts alone. The server checks each result by the same formulas.

import type { Rules } from "./config";

export function ballScore(rules: Rules<"ball">, targetsHit: number, reachedEnd: boolean) {
  return Math.min(targetsHit, rules.targets) * rules.pointsPerTarget + (reachedEnd ? rules.finishBonus : 0);
}

export function fruitScore(rules: Rules<"fruit">, cutCount: number) {
  return cutCount * rules.pointsPerCut;
}
