import assert from "node:assert/strict";
import { test } from "node:test";

import { Camera } from "../../../clients/slugfest_clients/web/map/camera.js";
import { screensOf, seenFrom } from "../../../clients/slugfest_clients/web/map/fog.js";
import { cellAt, cornerAt } from "../../../clients/slugfest_clients/web/map/grid.js";
import { Playback } from "../../../clients/slugfest_clients/web/map/playback.js";
import { Viewport } from "../../../clients/slugfest_clients/web/map/viewport.js";

const close = (found, wanted) =>
  wanted.forEach((value, axis) => assert.ok(Math.abs(found[axis] - value) < 0.01, `${found}`));

test("a zoom keeps the spot that is under the pointer", () => {
  const camera = new Camera(400, 300, [10, -5], 4);
  close(camera.moved([50, 60], [50, 60], 3).toMap([50, 60]), camera.toMap([50, 60]));
});

test("with no terrain, a brawl has room around it, also after somebody has been far away", () => {
  const viewport = new Viewport();
  viewport.goal = new Camera(600, 600);
  const spanAfter = (x) => {
    viewport.follow({ unit: "ft", fighters: { a: { position: [0, 0] }, b: { position: [x, 0] } } }, false);
    return 600 / viewport.goal.scale;
  };
  assert.equal(spanAfter(3), 15);
  assert.ok(spanAfter(900) > 900);
  assert.equal(spanAfter(3), 15);
});

test("a camera pans no further than it must, and zooms out only when it has to", () => {
  const camera = new Camera(400, 300, [0, 0], 10);
  const panned = camera.revealing([[30, 0]], 20);
  assert.deepEqual([panned.toScreen([30, 0]), panned.scale], [[380, 150], 10]);
  assert.equal(
    camera.revealing(
      [
        [-36, 0],
        [36, 0],
      ],
      20,
    ).scale,
    5,
  );
});

test("cells begin at the offset: a square's corner, or a hex's middle", () => {
  const [size, offset] = [10, [1, 2]];
  close(cellAt({ kind: "square", size, offset }, [0, 3]), [-4, 7]);
  close(cornerAt({ kind: "square", size, offset }, [9, 4]), [11, 2]);
  close(cellAt({ kind: "hex", size, offset }, [5, 9]), [6, 10.66]);
  close(cellAt({ kind: "hex-flat", size, offset }, [9, 6]), [9.66, 7]);
});

test("sight stops at a wall, but not at a window, a low wall, a gap, or from above", () => {
  const wall = { kind: "wall", start: [10, -50], end: [10, 50], height: 10 };
  const seesPast = (changes, eye = [0, 0], gaps = new Map()) =>
    seenFrom(eye, screensOf({ w: { ...wall, ...changes } }, gaps), 1).some(([x, y]) => x > 11 && Math.abs(y / x) < 0.1);
  assert.equal(seesPast({}), false);
  assert.equal(seesPast({ start: wall.end, end: wall.start }), false);
  assert.ok(seesPast({ clear: true }) && seesPast({ height: 4 }) && seesPast({}, [0, 0, 20]));
  assert.ok(seesPast({ sections: 5 }, [0, 0], new Map([["ws3", "broken"]])));
});

const at = (x) => ({ fighters: { f: { position: [x, 0] } }, props: { w: { position: [10, 0] } } });
const slam = [
  { type: "moved", who: "f", to: [9, 0], distance: 9, manner: "thrown" },
  { type: "collided", who: "f", obstacle: "w", at: [10, 0, 0] },
  { type: "condition_set", who: "w", name: "breached" },
  { type: "moved", who: "f", to: [20, 0], distance: 11, manner: "thrown" },
];

test("a wall stands until the flier gets there, and the flight is measured once", () => {
  const playback = new Playback();
  playback.add(at(0), at(20), [{ seq: 2, events: slam }], 0, 1);
  close(playback.placeOf("f", 0).at, [0, 0]);
  close(playback.placeOf("f", playback.breaches.get("w")).at, [9, 0]);
  assert.equal(playback.placeOf("f", 5000), undefined);
  assert.deepEqual(
    playback.journeys.map(({ length }) => length),
    [0, 20],
  );
});

test("with reduced motion it is over at once, and an undo wipes its trail", () => {
  const playback = new Playback();
  playback.add(at(0), at(20), [{ seq: 2, events: slam }], 0, 0);
  assert.deepEqual([playback.isPlaying(0), playback.journeys.length], [false, 2]);
  playback.add(at(20), at(0), [{ seq: 3, events: [{ type: "restored" }] }], 0, 0);
  assert.deepEqual([playback.journeys, playback.effects], [[], []]);
});
