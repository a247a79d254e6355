// The shapes of the coach's JSON; see battles/orders.py, coaching.py, reviewing.py and swings.py. Chances are from 0 to 1.
type CoachedOrder = {
  label: string;
  chance: number;
  is_usual: boolean;
  parts: { topic: string; answer: Answer }[];
  note: string;
  unit: number | null;
  targets: number[];
  figures: number[];
  move: Moved | null;
  outline: Point[];
};
type Counsel = { chance: number; orders: CoachedOrder[]; caveat: string };
type Swing = {
  chance: number;
  turn: number;
  scene: number;
  choices: Record<Side, number>;
  dice: number;
  other: number;
};
type CostlyDecision = {
  side: Side;
  phase: string;
  record: number;
  place: number;
  scene: number;
  swings: number;
  played: CoachedOrder;
  better: CoachedOrder;
};
type SwingCause = Side | "dice" | "other";
type TurningPoint = { swing: number; cause: SwingCause; text: string };
type Review = {
  verdict: { headline: string; findings: string[] };
  swings: Swing[];
  turning_points: TurningPoint[];
  sides: Side[];
  mistakes: CostlyDecision[];
  decisions: number;
  skipped: number;
  caveat: string;
};
type ReviewProgress = { done: number; review?: Review; error?: string };
