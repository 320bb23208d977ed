/** A sweep's model entries, each in one colour whichever of its runs is drawn. */

import { report } from "../report.js";
import { token } from "../theme.js";

/** The N of `--model-N`: the lowest among the entry's featured runs. */
export const entryColourNumber = (entry) =>
  report.runs
    .filter((run) => run.entry === entry && run.colour)
    .map(({ colour }) => colour)
    .sort()[0] ?? 0;

export const entryColour = (entry) => token(`model-${entryColourNumber(entry)}`);
