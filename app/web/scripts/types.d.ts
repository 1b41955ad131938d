// The shapes that Python sends, and the page's elements that are more than a box.

interface Row {
  label: string;
  value: number | string | null;
  most: number | null;
  note: string;
  mark: string;
}

interface Section {
  title: string;
  style: string;
  note: string;
  readonly rows: Row[];
}

interface Sheet {
  /** Its name, or for the scene none. */
  key: string;
  name: string;
  kind: string;
  status: string;
  seat: boolean;
  sections: Section[];
  /** In the referee's view, what the players cannot see: all of it, or some rows. */
  veil?: true | [section: string, label: string][] | null;
}

type Entry = [seq: number, text: string, tone: string];
type Change = [who: string, section: string, label: string, words: string];

interface Beat {
  /** Its position in the story. */
  at: number;
  seq: number;
  last: number;
  session: number;
  /** It leaves no session open. */
  closed?: boolean;
  typed?: string;
  story: Entry[];
  who: string[];
  changes: Change[];
  /** What the table is waiting for, and those who may do it. */
  waiting: string;
  awaited: string[];
}

/** What a phone was asked before a roll, and what it answered. */
interface Answered {
  seq: number;
  hash: string;
  digest: string;
  phone: string;
  text: string;
}

/** A seat's evidence, as its browser stores it. */
interface PhoneRecord {
  /** The id under which it answers. */
  phone: string;
  /** How long the log was when the record began. */
  began: number;
  answers: Answered[];
  /** How many old answers were let go. It lacks none that was logged after event `wholeAfter`. */
  forgotten: number;
  wholeAfter: number;
  /** The player's other ids. With a saved record comes the span in which it holds all of theirs. */
  others: Record<string, { after: number; receipt: string } | null>;
  /** The texts of the stirs whose alarms the player has noted. */
  noted: string[];
}

/** The receipts that a browser keeps by itself. */
interface Kept {
  /** The receipt of the latest event that it has seen. */
  latest: string;
  /** Receipts that were the latest, and lay in the earlier story, where they are yet to be checked. */
  older: string[];
}

/** Where a page gets what it does not hold at first. */
interface Source {
  audit(seq: number): any;
  luck(): any;
  /** Resolves once the page holds the log from its first event. */
  whole(): Promise<void>;
  /** Receipts that this browser kept by itself. */
  receipts(): any[][];
  /** How many events a replay page was made from. */
  events?: number;
}

interface Alarm {
  words: string;
  /** It accuses nobody. */
  mild?: boolean;
  action?: [label: string, run: () => void];
}

interface Move {
  wire: string;
  title: string;
  about: string;
  leads?: boolean;
  /** What its form starts with. */
  tapped?: Record<string, string[]>;
  written?: Record<string, string>;
  line?: string;
  /** Nothing is left to choose, so it happens on its tap. */
  now?: boolean;
  /** It opens a menu, and no form. */
  topic?: string;
  /** It goes to the referee, and not into the log. */
  proposing?: boolean;
  /** The proposal that it answers, or carries out. */
  proposal?: number;
}

interface Group {
  title: string;
  style: "large" | "chips" | "amounts" | "rows" | "tucked";
  moves: Move[];
  advice: string;
  toggles?: [field: string, key: string, words: string][];
}

interface Proposal {
  number: number;
  line: string;
  /** For the referee: the seat, or none for a newcomer, and the form that changes it. */
  who?: string;
  move?: Move | null;
  /** For whoever proposed it. */
  status?: "waiting" | "accepted" | "changed" | "declined" | "to roll";
  /** What the referee made of it, if that differs and is no secret. */
  made?: string;
  /** A newcomer's seat, whose name is then `who`, or else whether its link has ended. */
  link?: string;
  ended?: boolean;
}

interface Home {
  folder: string;
  campaigns: { file: string; title: string; about?: string; problem?: string }[];
  games: { name: string; title: string; presets: Record<string, string> }[];
}

interface Field {
  name: string;
  label: string;
  kind: "one" | "many" | "flag";
  required: boolean;
  options: [key: string, label: string, mark: string][];
  typed: string;
  picked: string[];
  hint: string;
  rare: boolean;
  usual: boolean;
  /** What writes its text by taps, and what that has to offer. */
  control: "" | "amount" | "tiers" | "limits" | "dice";
  low: number;
  high: number;
  names: string[];
  figures: [name: string, value: number][];
  edges: [label: string, word: string][];
}

interface Preview {
  /** The command's own, whatever its form holds. */
  title?: string;
  fields?: Field[];
  line?: string;
  problem?: string;
  issued?: unknown;
  rolls?: boolean;
  odds?: [outcome: string, chance: number, exact: string][];
  modifiers?: [amount: number, source: string][];
  reveals?: string[];
  prepares?: string[][];
  describes?: string[];
  remarks?: string[];
  remedies?: string[];
  remedy_titles?: string[];
  help?: string;
}

/** A move that is being filled in. */
interface Draft {
  move: Move;
  fields: Field[];
  /** By field: the options that are chosen, and the text that is typed. */
  tapped: Record<string, string[]>;
  written: Record<string, string>;
  /** For a move that is a typed line. */
  line: string;
  preview: Preview;
  /** What was chosen when this move last rolled, until the form has offered it again. */
  habits: Record<string, string[]>;
  /** It goes as soon as the table allows it: with its form `hidden`, or after a press of its button. */
  hurried?: "hidden" | "pressed";
  /** The preview is of these very choices. */
  ready: boolean;
  /** How long the log was when the preview was asked for. */
  basis: number;
  /** And when the referee chose the move. */
  seen: number;
  /** Why the last try came to nothing, and the `basis` of one that the table turned down. */
  failure?: { words: string; basis?: number; namesSecret?: boolean };
}

/** What became of a line that was sent. */
type Outcome =
  | {
      is: "played";
      seq: number | null;
      last: number | null;
      answer: string;
      reveals?: string[];
      names_secret?: string;
    }
  | { is: "refused" | "unsent" | "unknown"; words: string };

interface Elements {
  audit: HTMLDialogElement;
  character: HTMLSelectElement;
  contents: HTMLSelectElement;
  do: HTMLButtonElement;
  dropped: HTMLInputElement;
  game: HTMLSelectElement;
  popup: HTMLDialogElement;
  title: HTMLInputElement;
  fields: HTMLFieldSetElement;
  line: HTMLTextAreaElement;
  prompt: HTMLFormElement;
  receipt: HTMLTextAreaElement;
  scrubber: HTMLInputElement;
  search: HTMLInputElement;
}
