// From the game's units to pixels, and back.

const MARGIN = 46;
const SMALLEST_SPAN = 1;

export class Projection {
  /** @param {Point[]} points @param {number} width @param {number} height @param {number} zoom */
  constructor(points, width, height, zoom) {
    const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
    const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    const fit = (/** @type {number} */ pixels, /** @type {number} */ span) =>
      Math.max(20, pixels - 2 * MARGIN) / Math.max(SMALLEST_SPAN, span);
    this.width = width;
    this.height = height;
    this.centre = [(left + right) / 2, (top + bottom) / 2];
    /** Pixels to a unit. */
    this.scale = Math.min(fit(width, right - left), fit(height, bottom - top)) * zoom;
  }

  /** @param {Point} point @returns {Point} */
  toScreen([x, y]) {
    return [this.width / 2 + (x - this.centre[0]) * this.scale, this.height / 2 + (y - this.centre[1]) * this.scale];
  }

  /** Rounded as finely as a finger can mean it. @param {Point} pixel @returns {Point} */
  toFloor([x, y]) {
    const step = this.scale > 60 ? 10 : 1;
    const round = (/** @type {number} */ value) => Math.round(value * step) / step + 0;
    return [
      round(this.centre[0] + (x - this.width / 2) / this.scale),
      round(this.centre[1] + (y - this.height / 2) / this.scale),
    ];
  }

  /** A round distance that is about 80 pixels long. */
  get yardstick() {
    const power = 10 ** Math.floor(Math.log10(80 / this.scale));
    return power * ([5, 2].find((step) => step * power * this.scale <= 80) ?? 1);
  }
}

/** Nudges tokens that would cover each other apart. @param {Point[]} pixels @param {number} gap @returns {Point[]} */
export function spread(pixels, gap) {
  const spots = pixels.map(([x, y]) => /** @type {Point} */ ([x, y]));
  for (let pass = 0; pass < (spots.length > 100 ? 2 : 12); pass++) {
    spots.forEach((a, index) => {
      for (const b of spots.slice(0, index)) {
        const distance = Math.hypot(a[0] - b[0], a[1] - b[1]);
        if (distance >= gap) continue;
        const angle = distance ? Math.atan2(a[1] - b[1], a[0] - b[0]) : index * 2.4;
        [Math.cos(angle), Math.sin(angle)].forEach((share, axis) => {
          a[axis] += (share * (gap - distance)) / 2;
          b[axis] -= (share * (gap - distance)) / 2;
        });
      }
    });
  }
  return spots;
}
