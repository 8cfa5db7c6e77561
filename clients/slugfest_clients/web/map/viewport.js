// Keeps the camera on the fight, until somebody moves it by hand.

import { Camera } from "./camera.js";
import { boxOf, cornersOf } from "./geometry.js";
import { farCorner } from "./ground.js";
import { placed } from "./tokens.js";

const GLIDE_MS = 450;
/** In pixels: around what is fitted, and how near the edge a fighter may come before the camera follows. */
const [MARGIN, EDGE] = [44, 16];
/** In pixels to a foot. A map that would fit only smaller than the first is shown in part, around the fighters. */
const [LEAST_SCALE, CLOSE_SCALE, MOST_SCALE] = [3.5, 7, 14];
/** With no terrain to give a scale, at least this many units are in view. @type {Record<string, number>} */
const SMALLEST_SPANS = { ft: 15, in: 4, other: 1.5 };
/** With no terrain, the camera closes in again once it could show everything this many times larger. */
const SLACK = 4;

export class Viewport {
  /** Where the camera is, or is gliding to. */
  goal = new Camera(0, 0);
  isFollowing = true;
  /** @type {{from: Camera, start: number} | null} */
  #glide = null;
  /** What it was last fitted to. */
  #fitted = "";

  /** @param {number} now */
  at(now) {
    const share = this.#glide ? Math.max(0, now - this.#glide.start) / GLIDE_MS : 1;
    if (!this.#glide || share >= 1) return this.goal;
    return this.#glide.from.toward(this.goal, 1 - (1 - share) ** 3);
  }

  /** @param {Camera} goal @param {boolean} glides */
  go(goal, glides) {
    const now = performance.now();
    this.#glide = glides ? { from: this.at(now), start: now } : null;
    this.goal = goal;
  }

  /** By hand. @param {Point} from @param {Point} to @param {number} [factor] */
  move(from, to, factor) {
    this.isFollowing = false;
    this.go(this.at(performance.now()).moved(from, to, factor), false);
  }

  /** @param {Point[]} points @param {boolean} glides */
  reveal(points, glides) {
    if (!points.every((point) => this.goal.shows(point, EDGE))) this.go(this.goal.revealing(points, MARGIN), glides);
  }

  /** Shows the whole map, however small that makes it. @param {View} view @param {boolean} glides */
  showAll(view, glides) {
    this.isFollowing = true;
    this.go(whole(this.goal, view), glides);
  }

  /** Fits afresh when the size or the picture has changed, and otherwise keeps the fighters in view. @param {View} view @param {boolean} glides */
  follow(view, glides) {
    const { goal } = this;
    const { picture, feet } = view.terrain ?? {};
    const subject = `${goal.width} ${goal.height} ${picture?.hash} ${feet}`;
    const isFirst = !this.#fitted;
    const fighters = Object.values(view.fighters ?? {}).flatMap(({ position }) => (position ? [position] : []));
    if (!this.isFollowing || !goal.width) return;
    const isTooFar = !view.terrain && fighters.length > 0 && whole(goal, view).scale > SLACK * goal.scale;
    if (subject !== this.#fitted || isTooFar) {
      const all = whole(goal, view);
      const isTooSmall = feet && fighters.length > 0 && all.scale < LEAST_SCALE * feet;
      this.go(isTooSmall ? goal.fitted(fighters, MARGIN, CLOSE_SCALE * feet) : all, glides && !isFirst);
    }
    this.#fitted = subject;
    if (fighters.length) this.reveal(fighters, glides && !isFirst);
  }
}

/** @param {Camera} camera @param {View} view */
function whole(camera, view) {
  const { picture, walls = {}, feet } = view.terrain ?? {};
  const built = picture ? [[0, 0], farCorner(picture)] : Object.values(walls).flatMap(({ start, end }) => [start, end]);
  const points = [...built, ...placed(view).map(([, thing]) => thing.position ?? [])];
  const room = Math.min(camera.width, camera.height);
  if (!points.length) return camera.fitted([[0, 0]], 0, feet ? CLOSE_SCALE * feet : room / 50);
  const mostScale = feet ? MOST_SCALE * feet : room / (SMALLEST_SPANS[view.unit ?? ""] ?? SMALLEST_SPANS.other);
  return camera.fitted(cornersOf(boxOf(points)), picture ? 8 : feet ? MARGIN / 2 : MARGIN * 1.6, mostScale);
}
