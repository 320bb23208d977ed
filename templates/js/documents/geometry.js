/** Finds what lies under the pointer. Places are arrays `x` and `y`, NaN for an absent document. */

/** @returns {number} the nearest document within `reach`, or -1 */
export function nearestDot({ x, y }, at, reach) {
  let nearest = -1;
  let least = reach * reach;
  for (let doc = 0; doc < x.length; doc++) {
    const gap = (x[doc] - at.x) ** 2 + (y[doc] - at.y) ** 2;
    if (!(gap < least)) continue;
    nearest = doc;
    least = gap;
  }
  return nearest;
}

/** @returns {number} the nearest link within `reach`, or -1 */
export function nearestLink({ x, y }, { a, b }, at, reach) {
  let nearest = -1;
  let least = reach * reach;
  for (let link = 0; link < a.length; link++) {
    const dx = x[b[link]] - x[a[link]];
    const dy = y[b[link]] - y[a[link]];
    const px = at.x - x[a[link]];
    const py = at.y - y[a[link]];
    const along = Math.max(0, Math.min(1, (px * dx + py * dy) / (dx * dx + dy * dy)));
    const gap = (px - along * dx) ** 2 + (py - along * dy) ** 2;
    if (!(gap < least)) continue;
    nearest = link;
    least = gap;
  }
  return nearest;
}

/** @param {{x: number, y: number}[]} outline @returns {number[]} the documents inside */
export function enclosed({ x, y }, outline) {
  const [xs, ys] = [outline.map((corner) => corner.x), outline.map((corner) => corner.y)];
  const [top, bottom] = [Math.min(...ys), Math.max(...ys)];
  const documents = [];
  for (let doc = 0; doc < x.length; doc++) {
    if (!(y[doc] >= top && y[doc] <= bottom)) continue;
    let inside = false;
    for (let i = 0, j = xs.length - 1; i < xs.length; j = i++) {
      if (ys[i] > y[doc] === ys[j] > y[doc]) continue;
      if (x[doc] < xs[i] + ((y[doc] - ys[i]) * (xs[j] - xs[i])) / (ys[j] - ys[i])) inside = !inside;
    }
    if (inside) documents.push(doc);
  }
  return documents;
}

/** The box around the places of some documents. */
export function extent({ x, y }, documents) {
  const box = { left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity };
  for (const doc of documents) {
    if (x[doc] < box.left) box.left = x[doc];
    if (x[doc] > box.right) box.right = x[doc];
    if (y[doc] < box.top) box.top = y[doc];
    if (y[doc] > box.bottom) box.bottom = y[doc];
  }
  return box;
}

export const overlap = (one, other) =>
  one.left < other.right &&
  other.left < one.right &&
  one.top < other.bottom &&
  other.top < one.bottom;

export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

export function median(values) {
  return Float32Array.from(values).sort()[values.length >> 1];
}
