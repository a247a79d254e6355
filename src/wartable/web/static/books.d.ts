// What the page that builds from army books exchanges with the server.

type BookTitle = { id: string; name: string; version?: string };
type ShelvedBook = { id: string; name: string; title: BookTitle };
type Purchase = { book: string; unit: string; name: string; upgrades?: { label: string }[] };
type UnitChoice = { key: string; bought: Purchase[]; name: string; joins: string };
type ListChoices = { name: string; limit: number | null; books: BookTitle[]; units: UnitChoice[] };
type BookListing = { purchase: Purchase; role: "hero" | "troops" | "single"; card: Card };
type Offer = { id: string; name: string; gives: Card["weapons"]; points: number; taken: number; refusal: string };
type OfferedSection = { id: string; heading: string; picks: "one" | "any" | "number"; offers: Offer[] };
type UnitEdit = { key: string; action: "take" | "drop" | "combine" | "separate"; section?: string; option?: string };
type OpenedList = { choices: ListChoices; changes: string[]; notices: string[]; revision: number | null };
type BuiltList = {
  choices: ListChoices;
  report: ArmyReport;
  edition: string;
  own_rules: Record<string, string>;
  allowances: { name: string; used: number; most: number }[];
  illegal: string[][];
  sections: OfferedSection[];
  hosts: string[];
  notes: string[];
  revision: number | null;
};
