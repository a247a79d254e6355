// What the server says of a scenario and its mission. See battles/briefs.py.

type Passage = { heading: string; lines: string[] };
type MarkerNote = { shows: boolean; number: number | null; caption: string; title: string; news: string; rule: string };
type Area = { name: string; zone: Zone; at: Point; side: Side | null };
type Brief = {
  title: string;
  text: string;
  passages: Passage[];
  table: Rect;
  zones: Area[];
  exits: Area[];
  goals: Area[];
  armies: string[];
  markers: Point[];
  pieces: Piece[];
};

/** A pack's `[[scenario]]` table, in inches. In the editor, a zone is always a list of shapes. */
type MissionPlan = {
  title: string;
  text?: string;
  table: Point;
  zones: ZoneShape[][];
  markers: Point[];
  pieces: { kind: string; outline: Point[] }[];
  pairs: Record<string, number>;
  terms: Record<string, number>;
  mission: Clause;
};
type ZoneShape = { box?: number[]; polygon?: Point[]; circle?: number[]; hole?: boolean };
/** Any of the records of engine/mission.py. */
// biome-ignore lint/suspicious/noExplicitAny: the server describes its fields
type Clause = Record<string, any>;

/** See web/mission_forms.py and web/routes/missions.py. */
type ClauseField = {
  key: string;
  label: string;
  kind: "choice" | "number" | "text" | "switch" | "record" | "list";
  default?: unknown;
  none?: string;
  rare?: boolean;
  when?: Record<string, unknown[]>;
  choices?: [string, string][];
  least?: number;
  most?: number;
  whole?: boolean;
  of?: string;
};
type MissionForms = {
  parts: { heading: string; about: string; keys: string[] }[];
  records: Record<string, ClauseField[]>;
  starters: Record<string, Record<string, Clause>>;
};
type MissionKit = { forms: MissionForms; spares: Piece[]; scattered: string[]; length: string; blank: MissionPlan };
type MissionMistake = { path: string; text: string };
type CheckedMission = {
  text: string;
  problem: string;
  mistake: MissionMistake | null;
  plan: MissionPlan | null;
  brief: Brief | null;
  sentences: Record<string, string>;
};
type Fairness = { done: number; asked: number; finished: boolean; error: string; sheet: string };

/** See missions/scoreboard.py. */
type Standing = {
  counts: string;
  values: Record<Side, number>;
  scores: Record<Side, string>;
  ledger: { round: number; side: Side; points: number; text: string }[];
  open: Record<Side, string[]>;
  roles: Record<Side, string>;
};
