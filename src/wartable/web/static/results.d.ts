// What the routes of odds and runs take and give.

type OddsQuery = { attackers: ArmySource; targets: ArmySource; question: Table };
type OddsCell = Cell & { works?: number };
type Answered = {
  results: OddsCell[];
  refusals: string[];
  terms: { warnings?: string[] };
  terms_text: string;
  link: string | null;
};

type RunState = "waiting" | "running" | "finished" | "stopped" | "failed";
type ListedRun = { id: string; name: string; summary: string; created: number; state: RunState };
type RunProgress = {
  name: string;
  state: RunState;
  done: number;
  asked: number;
  finished: boolean;
  error: string;
  sheet: string;
  is_comparison: boolean;
  is_gauntlet: boolean;
  is_improvement: boolean;
  made: "army" | "pack" | null;
  can_go_on: boolean;
};
