/** How the match types are named and drawn. */

import { swatch } from "../dom.js";

/** By type, its name and meaning. The Matches view fills it from its data. */
export const TYPES = new Map();

/** Colour is never the only sign of a type. */
export const DASHES = { "similarity-only": "dashed", "overlap-only": "dotted" };

export const typeName = (type) => TYPES.get(type)?.name ?? "No match";

export const typeBadge = (type) => [swatch(`var(--${type ?? "faint"})`), typeName(type)];
