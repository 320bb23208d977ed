/** Paints dots and lines into pixels: far quicker than a canvas, at 100,000 of them. */

export class Picture {
  /** @param {number[]} paper the background's channels */
  constructor(width, height, paper) {
    this.width = width;
    this.height = height;
    this.pixels = new Uint8ClampedArray(width * height * 4);
    const one = new Uint32Array(Uint8Array.of(...paper, 255).buffer)[0];
    new Uint32Array(this.pixels.buffer).fill(one);
  }

  copy() {
    return Object.assign(Object.create(Picture.prototype), this, { pixels: this.pixels.slice() });
  }

  /** A copy that is `share` of the way to one colour. */
  faded(colour, share) {
    const copy = this.copy();
    for (let y = 0; y < this.height; y++)
      for (let x = 0; x < this.width; x++) copy.blend(x, y, colour, share);
    return copy;
  }

  blend(x, y, colour, alpha) {
    const { pixels } = this;
    const at = (y * this.width + x) * 4;
    pixels[at] += (colour[0] - pixels[at]) * alpha;
    pixels[at + 1] += (colour[1] - pixels[at + 1]) * alpha;
    pixels[at + 2] += (colour[2] - pixels[at + 2]) * alpha;
  }

  dot(x, y, radius, colour) {
    const right = Math.min(this.width - 1, x + radius);
    const bottom = Math.min(this.height - 1, y + radius);
    for (let row = Math.max(0, (y - radius) | 0); row <= bottom; row++) {
      for (let column = Math.max(0, (x - radius) | 0); column <= right; column++) {
        const [across, down] = [column + 0.5 - x, row + 0.5 - y];
        const cover = radius + 0.5 - Math.sqrt(across * across + down * down);
        if (cover > 0) this.blend(column, row, colour, Math.min(cover, 1));
      }
    }
  }

  /** One pixel wide, and smoothed by sharing each step between two pixels. */
  line(x0, y0, x1, y1, colour, alpha) {
    const steep = Math.abs(y1 - y0) > Math.abs(x1 - x0);
    const from = steep ? y0 : x0;
    const to = steep ? y1 : x1;
    const slope = (steep ? x1 - x0 : y1 - y0) / (to - from);
    const origin = (steep ? x0 : y0) - 0.5 + (0.5 - from) * slope;
    const end = Math.min(Math.round(Math.max(from, to)), steep ? this.height : this.width);
    const room = (steep ? this.width : this.height) - 1;
    for (let along = Math.max(0, Math.round(Math.min(from, to))); along < end; along++) {
      const across = origin + along * slope;
      if (across < 0 || across >= room) continue;
      const near = across | 0;
      const far = (across - near) * alpha;
      if (steep) {
        this.blend(near, along, colour, alpha - far);
        this.blend(near + 1, along, colour, far);
      } else {
        this.blend(along, near, colour, alpha - far);
        this.blend(along, near + 1, colour, far);
      }
    }
  }
}
