// The shapes of the server's JSON; see battles/views.py. Lengths are thousandths of an inch.
type Side = "red" | "blue";
type Point = [number, number];
type Rect = { left: number; top: number; right: number; bottom: number };
/** With `rings`, they are its outline, and the box only bounds it. */
type Zone = Rect & { rings?: Point[][] };
type Circle = { at: Point; radius: number };
type Piece = { kind: string; name: string; outline: Point[]; traits: string[]; height: number };
type Marker = { at: Point; reach: number; owner: Side | null; kind: string; carrier?: number | null; status?: string };
type Reason = { rule: string; label: string; effect: string; applied: boolean };
type Badge = { label: string; symbol: string; rule: string; dims: boolean };
type Handful = { stage: string; need: string; faces: number[]; good: number[]; sides: number; counted?: boolean };
type LikeFaces = { faces: number[]; good: boolean };
type Refusal = { text: string; rule: string; figure: number | null };
type ClauseText = { text: string; basis: string; basis_text: string };
type RuleText = {
  name: string;
  title: string;
  text: string;
  basis: string;
  basis_text: string;
  kind: string;
  rated: boolean;
  clauses: ClauseText[];
};

type Figure = {
  id: number;
  name: string;
  owner: Side;
  unit: number;
  icon: string;
  radius: number;
  full_wounds: number;
  wounds: number;
  status?: string;
  at?: Point;
  pips?: number;
  facing?: number;
  aloft?: boolean;
};
type Card = {
  name: string;
  models: number;
  points: number | null;
  stats: [string, string][];
  special: Reason[];
  prices: [string, number][];
  weapons: { name: string; numbers: string; special: Reason[] }[];
  unmodelled: string[];
};
type Unit = {
  id: number;
  name: string;
  named: boolean;
  side: Side;
  status: string;
  figures: number[];
  strength: number;
  badges: Badge[];
  cards: Card[];
};
type Line = {
  text: string;
  side?: Side;
  tone?: string;
  dice?: Handful[];
  reasons?: Reason[];
  paths?: [number, Point[]][];
  attack?: [number, number];
  fallen?: number[];
  card?: { face: string; left: number };
};
type Working = {
  text: string;
  reasons: Reason[];
  stages: { stage: string; need: string; dice: number; passes: number | null }[];
};
type Forecast = {
  attacker: string;
  target: string;
  attack: string;
  wounds: number[];
  kills: number[];
  working: Working[];
};
type Cell = Forecast & {
  mean_wounds: number;
  mean_kills: number;
  wipe_out: number;
  one_of?: number;
  unmodelled: string[];
  outcomes: { key: string; label: string; chance: number }[];
  wasted?: number;
  rounds?: number;
  levels?: number[];
  own_wounds?: number[];
  own_kills?: number[];
  wounds_per_100?: number;
  points_per_100?: number;
};
type Choice = {
  key: string;
  label: string;
  note: string;
  unit: number | null;
  odds: Forecast[];
  figure: number | null;
  idle: boolean;
};

type Chosen = { kind: "choose"; key: string };
type Picked = { kind: "pick"; figures: number[] };
type Placed = { kind: "place"; points: Point[] };
type Moved = { kind: "move"; paths: Point[][]; facings?: Record<number, number> };
type Aimed = { kind: "aim"; at: Point; toward: Point };
type Thrown = { kind: "dice"; sides: number; faces: number[]; counted?: boolean };
type Answer = Chosen | Picked | Placed | Moved | Aimed | Thrown | Told;

type Asked = { side: Side; topic: string; title: string; hint: string; unit: number | null; asides: Choice[] };
type ChoosePrompt = Asked & {
  kind: "choose";
  choices: Choice[];
  barred?: { label: string; refusal: Refusal }[];
  movable?: number[];
  moving?: boolean;
  shortcuts?: { label: string; topic: string; key: string }[];
};
type DicePrompt = Asked & {
  kind: "dice";
  count: number;
  sides: number;
  names: string[];
  outcomes?: LikeFaces[];
  roller?: Side;
};
type PickPrompt = Asked & { kind: "pick"; figures: number[]; count: number; suggested: Picked; casualties?: boolean };
type PlacePrompt = Asked & {
  kind: "place";
  figures: number[];
  radii: number[];
  zone: Zone;
  inside?: Circle;
  outside: Circle[];
};
type MovePrompt = Asked & { kind: "move"; figures: number[]; reaches: number[]; most?: number; suggested: Moved };
type AimPrompt = Asked & { kind: "aim"; inside?: Circle; suggested: Aimed };
type Prompt = DicePrompt | AimPrompt | ChoosePrompt | PickPrompt | PlacePrompt | MovePrompt | CardPrompt;

type Question = { point?: Point; answer?: Answer; goals?: Record<number, Point>; legs?: Moved | null };
type Preview = {
  answer: Answer | null;
  refusal: Refusal | null;
  cost: number | null;
  remarks: string[];
  outline: Point[];
  caught: number[];
  odds: Forecast[];
};
type Reach = { label: string; length: number; kind: string };
type Gesture = { unit: number; shift?: Point; onto?: number; target?: number };
type Plan = {
  kind: "stay" | "move" | "charge" | "shoot";
  label: string;
  refusal: Refusal | null;
  figures: number[];
  answer: Moved | null;
  target: number | null;
  remarks: string[];
  odds: Forecast[];
  bands: Reach[];
  targets: { unit: number; kind: Plan["kind"]; verb: string; wounds: number | null }[];
  others: string[];
};
type View = {
  rules: string;
  title: string;
  phase: string;
  notes: string[];
  warnings: string[];
  position: number;
  epoch: number;
  scenes: number;
  scene: number | null;
  awaiting: Side | null;
  terrain_rules: Reason[][];
  seats: Record<Side, { army: string; points: number | null; seat: string; zone: Zone | null }>;
  table: Rect;
  zones: Zone[];
  exits: Area[];
  goals: Area[];
  marker_notes: MarkerNote[];
  terrain: Piece[];
  markers: Marker[];
  heading: string;
  figures: Figure[];
  units: Unit[];
  first_line: number;
  lines: Line[];
  prompt: Prompt | null;
  has_survivors: boolean;
  sheet: RecordSheet | null;
  result: { winner: Side | null; text: string } | null;
};
type Controls = {
  role: string;
  sides: Side[];
  undo: "free" | "logged" | "by-consent" | null;
  undo_wanted_by: Side | null;
  undo_loses: string;
  undo_refused: boolean;
  may_umpire: boolean;
  may_download: boolean;
  metric: boolean;
  own_dice: boolean;
  table_rolls_for: Side[];
  dice_sides: Side[];
  orders: { side: Side; topic: string; label: string; given: boolean }[];
  links: Record<string, string>;
  awaited_is_here: boolean;
};
type SeatState = { view: View; controls: Controls };
type Outlook = {
  reaches: Reach[];
  prospects: { action: string; target: number; odds: Forecast[]; note: string }[];
  gaps: Record<number, number>;
};
type SightCheck = { target: number; gap: number; seeing: number[]; reasons: Reason[] };

/** A table of an army file. */
// biome-ignore lint/suspicious/noExplicitAny: its keys are the rule set's
type Table = Record<string, any>;
type Generated = { size?: number; seed: number; edition?: string; book?: string };
type ArmySource = {
  rules?: string;
  file?: string;
  bundled?: string;
  kept?: string;
  document?: Table;
  generated?: Generated;
};
type Checked = { report: ArmyReport; document: Table; own_rules: Record<string, string>; size: number };
type Field = {
  key: string;
  kind: string;
  many?: boolean;
  required?: boolean;
  usual?: string;
  least?: number;
  most?: number;
  choices?: string[];
  fields?: Field[];
  help?: string;
};
type Form = { fields: Field[]; recruit: Table; troops: Table[] };
type Kit = {
  form: Form;
  rules: RuleText[];
  unitFields: Field[];
  changed: () => void;
  unitNames: () => string[];
  ownSpells: () => RuleText[];
};
type ArmyReport = {
  unread_spells: string[];
  warnings: string[];
  rules: string;
  name: string;
  points: number | null;
  models: number;
  activations: number;
  problems: string[];
  unmodelled: string[];
  notices: string[];
  units: {
    name: string;
    models: number;
    points: number | null;
    joins: string | null;
    upgrades: string[];
    card: Card;
  }[];
};

/** A press on the table. `figure` is the one under it, and `ghost` says that it was a planned one. */
type Press = { at: Point; figure: number | null; ghost: boolean; shift: boolean };

/** How one kind of prompt is answered. `grab` returns a function to follow a drag, or null to let the table pan. */
type Tool = {
  panel: HTMLElement;
  /** The buttons that stay in view under the panel. */
  actions?: import("./dom.js").Child[];
  cancel?: () => void;
  /** The odds against a unit that the player is pointing at. */
  explain?: (unit: number) => Promise<HTMLElement[]>;
  click?: (press: Press) => boolean;
  grab?: (press: Press) => ((at: Point) => void) | null;
  hover?: (at: Point) => void;
  drop?: () => void;
};
/** Sends a request that changes the battle. */
type Act = (action: string, body?: object) => void;
type Desk = {
  view: View;
  board: import("./table/board.js").Board;
  answer: (answer: Answer) => void;
  /** Shows a hint's answer. The tool sets it. */
  suggest: (answer: Answer) => void;
  preview: (question: Question) => Promise<Preview | null>;
  camera: import("./table/camera.js").Camera;
  /** Shows a unit's card. */
  look: (unit: number) => void;
  plan: (gesture: Gesture) => Promise<Plan | null>;
  commit: (gesture: Gesture) => void;
  /** The gesture that was being made before the prompt was drawn afresh, or that a roll broke into. */
  kept: Gesture | null;
  keep: (gesture: Gesture | null) => void;
};
