/** Document texts, unpacked a block at a time (report/texts.py). */

import { hasBlock, load } from "./blocks.js";
import { range } from "./format.js";
import { report } from "./report.js";

export const hasTexts = hasBlock("texts-0");

/** @returns {Promise<string>} */
export async function textOf(doc) {
  if (!hasTexts) return "";
  const block = await load(`texts-${Math.floor(doc / report.textsABlock)}`);
  return block[doc % report.textsABlock];
}

/** @returns {Promise<string[][]>} */
export function loadTexts() {
  const blocks = hasTexts ? Math.ceil(report.documents.count / report.textsABlock) : 0;
  return Promise.all(range(blocks).map((block) => load(`texts-${block}`)));
}

/** @param {RegExp} pattern without the g flag @returns {Promise<number[]>} */
export async function findDocuments(pattern) {
  const texts = (await loadTexts()).flat();
  return range(texts.length).filter((doc) => pattern.test(texts[doc]));
}
