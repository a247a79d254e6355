// What the Armies and House rules pages exchange with the server, and keep in the browser.

/** The army in the builder. A `revision` of 0 has never been kept; `keptAs` is the name that it was kept under. */
type Work = { id: string; revision: number | null; keptAs: string | null; army: Table; unkept: boolean };
type CheckedArmy = Checked & { revision: number | null };
type PricedUnit = ArmyReport["units"][number] & { own_points?: number | null };
type AddedPack = { name: string; rules: string; id: string; notices: string[] };
type PackExample = { title: string; text: string };
