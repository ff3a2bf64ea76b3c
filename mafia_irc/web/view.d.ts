// What the server sends the page: see mafia_irc/bot/view/. Only `tsc` reads this file.

/** Words, an element as [selector, ...children], or a control. */
type Block = string | [string, ...Block[]] | Control;

type Control =
  | Button
  | Form
  | Recipe
  | { is: "tabs"; pages: [string, Block[]][] }
  | { is: "page"; of: Block[] }
  | { is: "answer"; to: string }
  | { is: "emblem"; role: string }
  | { is: "icon"; name: string }
  | { is: "date"; seconds: number }
  | { is: "roles"; counts?: Record<string, number> }
  | { is: "notes"; of: string; otherwise: Block }
  | { is: "cast"; seats: (Seat & { colour: string })[] }
  | { is: "room"; name: string; label: Block }
  | { is: "marks" }
  | { is: "invitation" };

interface Button {
  is: "button";
  label: Block;
  /** Commands, without their "!". */
  run?: string[];
  /** What it opens instead: the part `sheet/NAME`, or a sheet of its own. */
  sheet?: string | Sheet;
  /** With this it asks first, under `title`. */
  warning?: string;
  title?: string;
  kind?: string;
  icon?: string;
  pressed?: string;
  /** Which of the votes' counts it shows. */
  count?: string;
  /** The names that it can be used on. */
  among?: string[];
}

interface Field {
  is: "select" | "several" | "text" | "password";
  label: string;
  options?: [string, string][];
  value?: string;
  new?: boolean;
  /** What is typed when none of `several` is ticked. */
  none?: string;
}

/** It sends `run` and then each field's value: with no label, as soon as one changes. */
interface Form {
  is: "form";
  run: string;
  label?: string;
  fields?: Field[];
}

interface Slot {
  typed: string;
  label: string;
  role?: string;
}

/** Counters for one deck, or for several of which one is drawn. */
interface Recipe {
  is: "recipe";
  run: string;
  check: string;
  groups: [string, Slot[]][];
  /** The slots in `decks` that no group lists, and the lists that make more of them. */
  others?: Slot[];
  compose: Field[];
  decks: Record<string, number>[];
  most: number;
  /** What is typed for a deck with no slot. */
  filler: string;
  note: string;
  reset?: Button;
}

interface Sheet {
  title: string;
  body: Block[];
  tall: boolean;
}

interface Seat {
  nick: string;
  computer: boolean;
  dead?: boolean;
  accused?: boolean;
  tags: Block[];
}

/** A choice that is made by tapping seats, which are numbered from 0. */
interface SeatPick {
  label: string;
  run: string;
  prompt?: string;
  among?: number[];
  takes?: number;
  chosen?: number[];
  undo?: string;
  final?: boolean;
  due?: boolean;
  /** Taps on seats mean it only once the player has turned to it. */
  idle?: boolean;
  secret?: boolean;
  /** The pick that this one hides from onlookers. */
  covers?: { run: string; among?: number[] };
}

interface PaneLook {
  channel: string;
  name: string;
  invitation: string;
  silence?: string;
  secret?: boolean;
  suggested?: boolean;
}

/** A claim or a closed ballot, and what it says of each seat. */
interface Note {
  line: Block;
  about: Record<number, string>;
}

/** The commands whose arguments may be stored, and the words that go before a secret. */
interface CommandWords {
  harmless: string[];
  secret: string[];
}

interface View {
  afresh?: CommandWords;
  language?: string;
  table?: {
    room: string;
    label: string;
    phase: string;
    title: string;
    news: string;
    crowded: boolean;
    vacant: number;
  };
  /** Those that anyone could have. */
  roles?: string[];
  seats?: Seat[];
  votes?: {
    counts: Record<string, number | string>;
    ballots: Record<number, string | null>;
    done: number[];
    standing?: Block;
  };
  /** The deadline is in Unix time, and null in a pause. */
  slow?: { game: number; deadline: number | null };
  deck?: Block;
  notes?: Block;
  /** `bound`: they are alive in a game, and can go nowhere else. */
  you?: { turn: string; key: string | null; bound: boolean };
  prompt?: { text: string | null; due?: boolean; masked?: string; note?: string; cover?: SeatPick };
  /** News that is theirs alone. */
  learned?: string;
  clock?: { left: number; length: number; runs: boolean; live: boolean; since: number };
  panes?: PaneLook[];
  picks?: SeatPick[];
  moves?: Block[];
  others?: Button[];
  conduct?: Button[];
  vacancy?: Button;
  ways?: Block[];
  menu?: { game: Block[]; account: Block[] };
  /** `held`: it shows only while it is held down. */
  card?: { colour: string; face: Block[]; sheet: Sheet; held: boolean };
  known?: Record<number, Block[]>;
  ending?: { game: number; title: string; prompt: string; sky: string; body: Block[] };
  [sheet: `sheet/${string}`]: Sheet | undefined;
}

interface Role {
  id: string;
  side: string;
  name: string;
  card: string;
  icon?: string;
}

// The page's own shapes

type Session = import("./static/js/session.js").Session;
type Message = ReturnType<typeof import("./static/js/irc.js").parse> & { at: number };
type Refusal = { command: string; params: string[] };
type Child = Node | string | false | 0 | null | undefined | Child[];
type Attributes = Record<string, unknown>;
type Dialog = { title: string; body: Child; tall?: boolean } | false | null | undefined;

/** A line of a pane. */
interface Entry {
  kind: "said" | "told" | "typed" | "answer" | "problem" | "pending";
  /** A function follows a change of language. */
  text: string | (() => string);
  /** The event's type. */
  of?: string;
  from?: string;
  to?: string;
  action?: boolean;
  /** These three are a running game's: the server's time, the day, and whose move it tells of. */
  time?: number;
  day?: number;
  about?: string;
  /** Nobody else was sent it, so it goes when the role is hidden. */
  private?: boolean;
}

/** A line on its way to the server, and what has come in answer to it. */
interface Outgoing {
  words: string[];
  id?: number;
  turn?: string;
  command?: string;
  /** Where its answer goes. */
  pane?: string;
  /** Its refusal goes to the caller, and to no pane. */
  isQuiet?: boolean;
  isEchoed?: boolean;
  /** It has led to another room or phase, which the view shows. */
  isMove?: boolean;
  problem?: string;
  /** That of the moderator's refusal. */
  code?: string;
  blocks?: Block[];
  /** "done": it was run while the link was down. "unknown": it may never have arrived. */
  outcome?: "answered" | "done" | "unknown";
}

/** The way in: a `key`, or a `name` with `accountPassword` or `seatKey`. */
interface Ticket {
  key?: string;
  name?: string;
  password?: string;
  accountPassword?: string;
  seatKey?: string;
  /** Whether `key` is a token from another browser. */
  isToken?: boolean;
  /** "computers", "private", "lobby" or a room's name. */
  wish?: string | null;
  wantsSeat?: boolean;
  /** Why a seat key opened no seat, or a room did not let them in. */
  verdict?: string;
  refusal?: Refusal;
}

interface KeptSession {
  key: string;
  name: string;
  account: string | null;
  used: number;
}
