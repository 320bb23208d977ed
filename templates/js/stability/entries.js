/** A sweep's model entries, each in one colour whichever of its runs is drawn. */

import { report } from "../report.js";
import { token } from "../theme.js";

/** The N of `--model-N`: that of the entry's first featured run. */
export const entryColourNumber = (entry) =>
  report.runs.find((run) => run.entry === entry && run.colour)?.colour ?? 0;

export const entryColour = (entry) => token(`model-${entryColourNumber(entry)}`);
