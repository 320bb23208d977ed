/** How the match types are named and drawn. */

import { swatch } from "../dom.js";

/** By type, its name and meaning. The Matches view fills it from its data. */
export const TYPES = new Map();

/** Colour is never the only sign of a type. */
export const DASHES = { "similarity-only": "8 4", "overlap-only": "2 4" };

export const typeName = (type) => TYPES.get(type)?.name ?? "No match";

export const typeBadge = (type) => [swatch(`var(--${type ?? "faint"})`), typeName(type)];
