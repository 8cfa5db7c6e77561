// What the server sends, as docs/protocol.md describes it. Only `tsc` reads this file.

type Id = string;
type Role = "gm" | "player" | "spectator";
type Point = [number, number];
type Value = string | number | boolean | (string | number)[];
type Fields = Record<string, any>;

interface Thing {
  name: string;
  side?: string;
  band?: string;
  pools?: Record<string, number>;
  maximums?: Record<string, number>;
  actions_left?: number;
  actions_owed?: number;
  conditions?: string[];
  effects?: Record<string, Fields>;
  holding?: Id[];
  holder?: Id;
  position?: Point;
  sheet?: Record<string, Value>;
  derived?: Record<string, Value>;
  defend?: string;
  hidden?: boolean;
  open?: boolean;
  auto?: boolean;
  away?: boolean;
}

interface View {
  ruleset?: string;
  title?: string;
  unit?: string;
  status?: "setup" | "running" | "ended";
  round?: number;
  moment?: string;
  options?: Record<string, Value>;
  order?: Id[];
  turn?: Id;
  paused?: boolean;
  next?: string;
  prompt?: { who: Id; text: string; options?: string[]; for_gm?: boolean };
  fighters?: Record<Id, Thing>;
  props?: Record<Id, Thing>;
  abilities?: Record<Id, Thing>;
}

interface Update {
  seq: number;
  tip: string;
  exchange?: number;
  events: Fields[];
  lines: string[];
  patch: Fields;
}

interface Key {
  name: string;
  kind: string;
  about: string;
  choices?: string[];
  default?: string;
  required?: boolean;
  derived?: boolean;
}

interface Choice {
  command: string;
  cost: number;
  target?: Id;
  item?: Id;
  word?: string;
  args?: Record<string, Value>;
}

interface Move {
  verb: string;
  summary: string;
  kind: "attack" | "answer" | "other";
  args: Key[];
  rolls: string[];
  available: boolean;
  cost?: number;
  ability?: Id;
  choices?: Choice[];
  reason?: { code: string; message: string };
}

interface Help {
  verbs: string[];
  keys: string[];
  rolls: string[];
  attacks: string[];
  presets: string[];
  forms: Record<"fighter" | "prop" | "option", Key[]>;
}

interface Seat {
  seat: string;
  role: Role;
  controls?: Id[];
  connections?: number;
  label?: string;
}

// The pages' own.

interface Shape {
  selector: string;
  props: Fields;
  children: (Shape | string)[];
}
type Child = Shape | string | number | false | null | undefined | Child[];
/** Draws one part of a page. What it must remember between drawings lives in its closure. */
type Part = () => Child;
type Table = import("./net/table.js").Table;
type Log = import("./net/log.js").Log;
type Desk = import("./table/desk.js").Desk;
