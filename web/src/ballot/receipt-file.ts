// The text in which a voter keeps her receipt. It is for people, and no format of the command's.

import type { OpenElection } from "../steps/election.js";

export function receiptFile(receipt: string, election: OpenElection, revision: number): string {
  return [
    `Receipt: ${receipt}`,
    `Ballot number: ${revision}`,
    `Election: ${election.title}`,
    `Election digest: ${election.digest}`,
    "",
    "Keep this to yourself: after the count, whoever has it can see how you voted.",
    `To change your vote while voting is open, make ballot number ${revision + 1}.`,
    "",
  ].join("\n");
}

export function readReceipt(text: string): { receipt: string; election: string } | undefined {
  const [, receipt, election] = /^\s*Receipt: ([0-9a-f]{64})\b[^]*\nElection digest: ([0-9a-f]{64})\b/.exec(text) ?? [];
  return receipt && election ? { receipt, election } : undefined;
}
