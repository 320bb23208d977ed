/** Unpacks what report/packing.py packed. */

const ARRAYS = {
  int8: Int8Array,
  uint8: Uint8Array,
  int16: Int16Array,
  uint16: Uint16Array,
  int32: Int32Array,
  uint32: Uint32Array,
  float32: Float32Array,
  float64: Float64Array,
};

/** @type {Map<string, Promise<any>>} */
const loaded = new Map();

/** @param {string} name */
export const hasBlock = (name) => document.getElementById(`block-${name}`) !== null;

/** @param {string} name @returns {Promise<any>} */
export function load(name) {
  if (!loaded.has(name)) loaded.set(name, unpack(name));
  return loaded.get(name);
}

async function unpack(name) {
  const buffer = await globalThis.boot.inflate(name).arrayBuffer();
  const length = new DataView(buffer).getUint32(0, true);
  const text = new TextDecoder().decode(new Uint8Array(buffer, 4, length));
  const planes = new Uint8Array(buffer, 4 + length);
  return withArrays(JSON.parse(text), planes);
}

function withArrays(value, planes) {
  if (value === null || typeof value !== "object") return value;
  if (Array.isArray(value.$array)) return typedArray(planes, ...value.$array);
  for (const key of Object.keys(value)) value[key] = withArrays(value[key], planes);
  return value;
}

function typedArray(planes, type, offset, count) {
  const array = new ARRAYS[type](count);
  const bytes = new Uint8Array(array.buffer);
  const width = array.BYTES_PER_ELEMENT;
  for (let plane = 0; plane < width; plane++) {
    const start = offset + plane * count;
    for (let i = 0; i < count; i++) bytes[i * width + plane] = planes[start + i];
  }
  return array;
}
