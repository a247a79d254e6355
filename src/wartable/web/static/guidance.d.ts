// What the server tells a seat beside the table. See battles/guidance.py.

type GoalView = {
  short: string;
  paragraphs: string[];
  counts: string;
  score: Partial<Record<Side, string>>;
  players: Record<Side, string>;
};
type Tip = { name: string; text: string; instruction: boolean };
type Guidance = {
  position: number;
  goal: GoalView;
  guided: boolean;
  tips: Tip[];
  standing: Standing | null;
  round: string;
};

/** What a browser remembers of one battle: where each tip was first shown, and whether tips are off. */
type TipsSeen = { positions: Record<string, number>; skipped: boolean };
