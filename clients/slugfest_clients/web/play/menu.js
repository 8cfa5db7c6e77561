// The moves of the fighter in hand, and the one that is being put together. Nothing is fetched until this seat can act.

import { redraw } from "../lib/dom.js";
import { notify } from "../lib/layers.js";
import { Inquiry } from "../net/inquiry.js";
import { isWaitedFor, whoIsUp } from "../table/alerts.js";
import { Draft } from "./draft.js";

export class Menu {
  /** Only an answer comes with its choices. A draft fetches its own. @type {Move[]} */
  moves = [];
  /** Whose `moves` are, and the moment that they were judged at. */
  actor = "";
  moment = "";
  /** @type {Draft | null} */
  draft = null;
  /** Whether every move is on show, and not only the likeliest. */
  isComplete = false;
  isSending = false;
  /** Called when this seat is found to have an opening. @type {(text: string) => void} */
  onOpening = () => {};
  #chosen = "";
  #up = "";
  #isFresh = false;
  #overview;
  #choices;

  /** @param {LiveTable} table */
  constructor(table) {
    this.table = table;
    const answered = () => (this.refresh(), redraw());
    this.#overview = new Inquiry((fields) => table.socket.request("menu", fields), answered);
    this.#choices = new Inquiry((fields) => table.socket.urgently("menu", fields), answered);
    table.watchers.push(() => {
      const up = whoIsUp(table.view) ?? "";
      if (up !== this.#up) {
        if (table.commands(up)) this.#chosen = "";
        this.isComplete = false;
      }
      this.#up = up;
      this.refresh();
    });
  }

  /** The fighter who was picked, else whoever is up if this seat commands them, else its first. */
  get wanted() {
    const { table } = this;
    return (
      [this.#chosen, this.#up, ...table.controls].find((id) => table.view.fighters?.[id] && table.commands(id)) ?? ""
    );
  }

  /** Whether the fighter may have something to do, or somebody has asked to see. */
  get isOpen() {
    const { table, wanted } = this;
    if (!wanted) return false;
    if (this.isComplete || this.draft || isWaitedFor(table)) return true;
    if (table.isGm) return Boolean(this.#chosen);
    return Boolean(table.view.prompt?.opening || table.view.fighters?.[wanted].conditions?.includes("delaying"));
  }

  /** Whether the moves on show are those of the present. */
  get isCurrent() {
    return this.#isFresh && this.table.socket.status === "live";
  }

  /** Whether the fighter can get an attack in before the open prompt is answered. */
  get hasOpening() {
    const { prompt, moment } = this.table.view;
    const canAttack = this.moves.some((move) => move.available && move.kind === "attack");
    return Boolean(prompt?.opening) && this.moment === moment && canAttack;
  }

  /** @param {Id} id */
  actAs(id) {
    this.#chosen = id;
    this.#changed();
  }

  /** @param {boolean} isComplete */
  showAll(isComplete) {
    this.isComplete = isComplete;
    this.#changed();
  }

  /** Starts a draft, or with null puts it away. @param {Move | null} move @param {Id} [target] */
  pick(move, target) {
    this.draft = move && new Draft(this.table, this.wanted, move, target);
    this.#changed();
  }

  /** The moment makes a second tap, or a second device, too late. @param {string} command @param {string} moment */
  async declare(command, moment) {
    if (this.isSending) return;
    const { draft } = this;
    this.isSending = true;
    redraw();
    const reply = await this.table.send(command, { moment });
    this.isSending = false;
    if (reply && draft === this.draft) this.draft = null;
    this.#changed();
  }

  /** Takes in whatever has arrived, and asks for whatever is out of date. */
  refresh() {
    const { table, wanted } = this;
    if (this.draft && !this.isSending) this.#refreshDraft(this.draft);
    this.#isFresh = !this.isOpen;
    if (this.actor !== wanted || !this.isOpen) Object.assign(this, { actor: wanted, moves: [] });
    if (!this.isOpen) return;
    const query = { fighter: `@${wanted}`, complete: this.isComplete, brief: !this.isComplete };
    const { reply } = this.#overview.about(query, table.edition);
    if (!reply) return;
    const hadOpening = this.hasOpening;
    Object.assign(this, { moves: reply.moves, moment: reply.moment });
    this.#isFresh = reply.moment === table.view.moment;
    if (this.hasOpening && !hadOpening && !isWaitedFor(table)) this.onOpening(`An opening! ${table.view.prompt?.text}`);
  }

  /** A draft closes, and says why, rather than come to mean something else. @param {Draft} draft */
  #refreshDraft(draft) {
    if (draft.actor !== this.wanted) return this.#abandon(draft, "Somebody else is up now.");
    const { reply } = this.#choices.about(
      { fighter: `@${draft.actor}`, move: draft.move.verb, target: draft.section },
      this.table.edition,
    );
    const problem = reply && draft.update(reply.moves[0], reply.moment);
    if (problem) this.#abandon(draft, problem);
  }

  /** @param {Draft} draft @param {string} why */
  #abandon(draft, why) {
    this.draft = null;
    notify(`${draft.title} was not sent. ${why}`);
  }

  #changed() {
    this.refresh();
    redraw();
  }
}
