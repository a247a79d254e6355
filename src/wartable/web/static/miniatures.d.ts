// A battle with real miniatures. See battles/cards.py, record_sheets.py and corrections.py.

type Option = { value: number; label: string; unit?: number; side?: Side };
type TableQuestion = {
  name: string;
  form: "order" | "yes" | "one" | "some";
  heading: string;
  label: string;
  unit: number | null;
  options: Option[];
  most: number | null;
  usual: number[];
  rare: boolean;
  when: [string, number | null] | null;
  related: boolean;
  /** The page adds it, here and to the options: whose the unit is. */
  side?: Side;
};
type Told = { kind: "tell"; answers: Record<string, number[]> };
type CardPrompt = Asked & {
  kind: "tell";
  card: { questions: TableQuestion[]; ordered_by: Side | null };
  sequel?: CardPrompt | ChoosePrompt;
};
/** Answers the prompt, and perhaps its sequel. */
type Give = (answer: Answer, sequel?: { topic: string; answer: Answer }) => void;

type SheetEntry = { mark: string; holder: number; label: string; value: number; most: number };
type UnitRecord = {
  morale: string;
  entries: SheetEntry[];
  effects: { source: string; until: string }[];
  foes: number[] | null;
};
type RecordSheet = {
  phases: string[];
  phase: string;
  yet_to_act: number[];
  morale: Record<Side, string>;
  units: UnitRecord[];
  holders: (Side | null)[];
  has_points: boolean;
  news: number;
  fresh: boolean;
};
type RealView = View & { sheet: RecordSheet };

type Correction =
  | { kind: "wounds"; figure: number; by: number }
  | { kind: "tally"; mark: string; holder: number; by: number }
  | { kind: "effect"; unit: number; source: string }
  | { kind: "melee"; unit: number; enemy: number; is_in: boolean }
  | { kind: "ask-again"; unit: number }
  | { kind: "holder"; marker: number; side: Side | null }
  | { kind: "points"; side: Side; by: number }
  | { kind: "names"; names: Record<number, string> };
/** Resolves to what was wrong with it, if anything. Null for someone who only watches. */
type Correct = ((correction: Correction) => Promise<string | undefined>) | null;

/** An answer that is being given. Each control reads it, and calls `set`. */
type Answering = { get: () => number[]; set: (value: number[]) => void };
/** It stays in the page while the answer changes, and `refresh` brings it up to date. */
type Control = { element: HTMLElement; refresh: () => void };
