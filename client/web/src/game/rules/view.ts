/**
 * Klondike: the port of kabal_protocol/rules.py, for prediction only.
 *
 * A deal is 52 slots. Piles hold slots, and a slot gets a face only when the player turns it.
 */

import type { Reason, Rules } from "../../wire/messages";
import {
  ACE,
  buildsOn,
  type Card,
  COLUMNS,
  DECK_SIZE,
  DRAW,
  EACH_COLUMN,
  FOUNDATION,
  KING,
  type Move,
  moveOf,
  partsOf,
  RESTART,
  rankOf,
  suitOf,
  UNDO,
} from "./notation";

export type Slot = number;
export type Pile = Slot[];
export type TurnedCards = readonly (readonly [Slot, Card])[];

/** Those of a race's rules that change what a move does. */
export type GameRules = Pick<Rules, "undo" | "draw">;

export const STANDARD_RULES: GameRules = { undo: true, draw: 3 };
const FIRST_STOCK_SLOT = 28;
const STOCK_OR_WASTE = FOUNDATION + 1;

/** A draw is noted as the number of cards drawn. */
type StepBack = number | { card: Card; source: number; turned: boolean };

const range = (start: number, length: number) => Array.from({ length }, (_, n) => start + n);

/**
 * A game as its player knows it. Every pile lists its slots from the bottom to the top.
 * A card stays known after an undo or a restart has turned it face down again.
 */
export class View {
  record: Move[] = [];
  faces: (Card | null)[] = Array(DECK_SIZE).fill(null);
  columns: Pile[] = [];
  /** How many cards lie face down in each column. */
  hidden: number[] = [];
  stock: Pile = [];
  waste: Pile = [];
  /** One pile a suit, in the order of `SUITS`. */
  foundations: Pile[] = [];
  cardsUp = 0;
  /** The most cards that were on the foundations at any moment. */
  mostUp = 0;
  readonly rules: GameRules;
  private deck: readonly Card[] = [];
  private stepsBack: StepBack[] = [];

  /** Throws if the record holds an illegal move. */
  constructor(cards: TurnedCards = [], record: readonly Move[] = [], rules = STANDARD_RULES) {
    this.rules = rules;
    this.learn(cards);
    this.layOut();
    this.playAll(record);
  }

  /** A game with its whole deck, which gives each slot its face as the player turns it. */
  static ofDeck(deck: readonly Card[], record: readonly Move[] = [], rules = STANDARD_RULES): View {
    const view = new View([], [], rules);
    view.deck = deck;
    view.layOut();
    view.playAll(record);
    return view;
  }

  get won(): boolean {
    return this.cardsUp === DECK_SIZE;
  }

  get canUndo(): boolean {
    return this.rules.undo && this.stepsBack.length > 0;
  }

  copy(): View {
    return Object.assign(Object.create(View.prototype), this, {
      record: [...this.record],
      faces: [...this.faces],
      columns: this.columns.map((pile) => [...pile]),
      hidden: [...this.hidden],
      stock: [...this.stock],
      waste: [...this.waste],
      foundations: this.foundations.map((pile) => [...pile]),
      stepsBack: [...this.stepsBack],
    });
  }

  /** Gives faces to slots, as an acknowledgement or a snapshot tells them. */
  learn(cards: TurnedCards): void {
    for (const [slot, card] of cards) this.faces[slot] ??= card;
  }

  cardsSeen(): [Slot, Card][] {
    return this.faces.flatMap((card, slot): [Slot, Card][] => (card ? [[slot, card]] : []));
  }

  /** The card in a slot, or null when there is no such slot or its face is not known. */
  face(slot: Slot | undefined): Card | null {
    return this.faces[slot ?? -1] ?? null;
  }

  column(column: number): Pile {
    return this.columns[column] ?? [];
  }

  faceUp(column: number): Pile {
    return this.column(column).slice(this.hidden[column]);
  }

  foundation(suit: number): Pile {
    return this.foundations[suit] ?? [];
  }

  /** Every draw and card move that may be played now. Undo and restart are not listed. */
  legalMoves(): Move[] {
    const tops = [this.waste, ...this.foundations].flatMap((pile) => pile.slice(-1));
    const cardMoves = [...tops, ...EACH_COLUMN.flatMap((column) => this.faceUp(column))]
      .flatMap((slot) => this.face(slot) ?? [])
      .flatMap((card) => this.targetsOf(card).map((target) => moveOf(card, target)));
    return this.faultIn(DRAW) ? cardMoves : [DRAW, ...cardMoves];
  }

  /** Where a card may go now: its foundation first, then columns from the left. */
  targetsOf(card: Card): number[] {
    return [FOUNDATION, ...EACH_COLUMN].filter((target) => !this.faultInMoving(card, target));
  }

  /** Why a move may not be played now, or null when it may. */
  faultIn(move: Move): Reason | null {
    if (move === RESTART) return null;
    if (move === DRAW) return this.stock.length || this.waste.length ? null : "nothing_to_draw";
    if (move === UNDO) {
      if (!this.rules.undo) return "undo_off";
      return this.canUndo ? null : "nothing_to_undo";
    }
    const parts = partsOf(move);
    return parts ? this.faultInMoving(parts.card, parts.target) : "unreadable_move";
  }

  /** Plays a move, or changes nothing and returns the reason. */
  play(move: Move): Reason | null {
    const fault = this.faultIn(move);
    if (fault) return fault;
    const parts = partsOf(move);
    if (parts) this.moveCard(parts.card, parts.target);
    else if (move === DRAW) this.draw();
    else if (move === UNDO) this.undo();
    else this.layOut();
    this.record.push(move);
    return null;
  }

  private playAll(record: readonly Move[]): void {
    for (const move of record) {
      const fault = this.play(move);
      if (fault) throw new Error(`move ${this.record.length + 1}, ${move}: ${fault}`);
    }
  }

  private layOut(): void {
    this.columns = EACH_COLUMN.map((n) => range((n * (n + 1)) / 2, n + 1));
    this.hidden = [...EACH_COLUMN];
    this.stock = range(FIRST_STOCK_SLOT, DECK_SIZE - FIRST_STOCK_SLOT).reverse();
    this.waste = [];
    this.foundations = [[], [], [], []];
    this.cardsUp = 0;
    this.stepsBack = [];
    this.turn(this.columns.flatMap((column) => column.slice(-1)));
  }

  /** These slots have come face up. Without the deck, a view must wait to be told their faces. */
  private turn(slots: Pile): void {
    for (const slot of slots) this.faces[slot] ??= this.deck[slot] ?? null;
  }

  private draw(): void {
    const drawn = this.stock.splice(-this.rules.draw).reverse();
    if (drawn.length) this.waste.push(...drawn);
    else this.stock = this.waste.splice(0).reverse();
    this.turn(drawn);
    this.stepsBack.push(drawn.length);
  }

  private moveCard(card: Card, target: number): void {
    const source = this.placeOf(card);
    const left = this.carry(card, target);
    const turned = source < COLUMNS && left.length > 0 && left.length === this.hidden[source];
    if (turned) {
      this.hidden[source] = left.length - 1;
      this.turn(left.slice(-1));
    }
    this.stepsBack.push({ card, source, turned });
  }

  private faultInMoving(card: Card, target: number): Reason | null {
    const slot = this.faces.indexOf(card);
    if (slot < 0) return "card_not_seen";
    const source = this.placeOf(card);
    const onTop = this.pile(source, card).at(-1) === slot;
    if (!onTop && !this.faceUp(source).includes(slot)) return "card_covered";
    if (source === target) return "already_there";
    if (target === FOUNDATION) return onTop ? this.faultInGoingUp(card) : "card_covered";
    return this.faultInLanding(card, this.column(target));
  }

  private faultInGoingUp(card: Card): Reason | null {
    const wanted = this.foundation(suitOf(card)).length + 1;
    if (rankOf(card) === wanted) return null;
    return wanted === ACE ? "foundation_starts_with_ace" : "foundation_rises_by_one";
  }

  private faultInLanding(card: Card, column: Pile): Reason | null {
    if (!column.length) return rankOf(card) === KING ? null : "only_king_on_empty_column";
    const last = this.face(column.at(-1));
    if (!last) return "card_not_seen";
    return buildsOn(card, last) ? null : "needs_other_colour_one_higher";
  }

  /** Moves a card and all that lie on it, unchecked. Returns the pile that it left. */
  private carry(card: Card, target: number): Pile {
    const source = this.placeOf(card);
    const left = this.pile(source, card);
    this.pile(target, card).push(...left.splice(left.indexOf(this.faces.indexOf(card))));
    if (target === FOUNDATION) this.cardsUp += 1;
    else if (source === FOUNDATION) this.cardsUp -= 1;
    this.mostUp = Math.max(this.mostUp, this.cardsUp);
    return left;
  }

  private placeOf(card: Card): number {
    const slot = this.faces.indexOf(card);
    const column = this.columns.findIndex((pile) => pile.includes(slot));
    if (column >= 0) return column;
    return this.foundation(suitOf(card)).includes(slot) ? FOUNDATION : STOCK_OR_WASTE;
  }

  private pile(place: number, card: Card): Pile {
    if (place < COLUMNS) return this.column(place);
    return place === FOUNDATION ? this.foundation(suitOf(card)) : this.waste;
  }

  private undo(): void {
    const step = this.stepsBack.pop();
    if (typeof step === "object") {
      if (step.turned) this.hidden[step.source] = this.column(step.source).length;
      this.carry(step.card, step.source);
    } else if (step) {
      this.stock.push(...this.waste.splice(-step).reverse());
    } else {
      this.waste = this.stock.splice(0).reverse();
    }
  }
}
