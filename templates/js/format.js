/** Numbers as they read in a sentence. */

export const whole = (number) => Math.round(number).toLocaleString("en");

export const percent = (share) => `${Math.round(share * 100)}%`;

export const decimal = (number) =>
  number
    .toFixed(2)
    .replace(/^-(?=0\.00$)/, "")
    .replace("-", "−");

export const counted = (number, noun, plural = `${noun}s`) =>
  `${whole(number)} ${number === 1 ? noun : plural}`;

/** 0, 1, ... count - 1 */
export const range = (count) => Array.from({ length: count }, (_, i) => i);
