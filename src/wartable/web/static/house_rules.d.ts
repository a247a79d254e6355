// What the form that builds a house rule exchanges with the server.

type DraftCondition = { word: string; value: string; negated: boolean };
type DraftEffect = { hook: string; operation: string; amount: number | null; conditions: DraftCondition[] };
type DraftValue = boolean | number | string | (number | string)[];
type RuleDraft = { name: string; kind: string; effects: DraftEffect[]; fields: Record<string, DraftValue> };

type MenuWord = { word: string; group: string; meaning: string };
type ConditionWord = MenuWord & {
  label: string;
  takes_a_number?: boolean;
  defending?: boolean;
  choices?: Record<string, string>;
};
type HookWord = MenuWord & { operation: string; amount: number | null; is_length: boolean };
type EntryField = {
  key: string;
  kind: string;
  help: string;
  many?: boolean;
  least?: number;
  most?: number;
  choices?: string[];
};
type RuleMenus = {
  conditions: ConditionWord[];
  hooks: HookWord[];
  fields: Record<string, EntryField[]>;
  gallery: RuleSample[];
  own: RuleSample[];
};
type RuleSample = { draft: RuleDraft; pitch: string; kept?: KeptRule };

type ExampleFigure = { label: string; without: number | null; with_it: number; is_chance: boolean };
type RulePreview = {
  text: string;
  toml: string;
  notices: string[];
  examples: { question: string; figures: ExampleFigure[] }[];
};
type KeptRule = { name: string; pack: string; pack_name: string; toml: string };
type GivenRule = {
  id: string;
  name: string;
  points_before: number | null;
  points: number | null;
  problems: string[];
  from_book: boolean;
};
