/** The Stability tab: the number of topics, seeds, the alignment grid and the flow. */

import { startCurves } from "../stability/curves.js";
import { openAlignment } from "../stability/alignment.js";
import { openFlow } from "../stability/flow.js";
import { startDifferences, startTopicStability } from "../stability/seeds.js";
import { watch } from "../state.js";

export async function start(section, data) {
  if (data.families.some(({ stability }) => stability)) startTopicStability(section, data);
  const [drawAlignment, drawFlow] = await Promise.all([
    openAlignment(section, data),
    data.flows.length > 0 && openFlow(section, data.flows),
    data.advice && startCurves(section, data.advice),
    data.differences.length > 0 && startDifferences(section, data.differences),
  ]);
  for (const draw of [drawAlignment, drawFlow].filter(Boolean)) {
    watch(section, ["selection", "edits"], draw);
  }
}
