import { Election, escape } from "ringseal";
import { hold, listener, use } from "./held.js";
import { onProgress, read } from "./input.js";
import type { Loaded } from "./protocol.js";

export function openElection(file: Loaded, announced: string | undefined) {
  const { warnings, onWarning } = listener();
  const election = hold("election", Election.fromBytes(read(file), { digest: announced, onWarning }));
  const { digest, voters, threshold, unsafeTerms } = election;
  return {
    ...{ digest, voters, threshold, unsafeTerms, title: escape(election.title) },
    isPinned: announced !== undefined,
    warnings: warnings.filter(({ message }) => !unsafeTerms.includes(message)),
    isWeighted: election.rings.some(({ weight }) => weight > 1),
    trustees: election.trustees.map((each) => ({ ...each, name: escape(each.name) })),
    questions: election.questions.map((each) => ({
      ...each,
      text: escape(each.text),
      options: each.options.map(escape),
    })),
  };
}

export const crowd = () => ({ ...use("election").ringOf(use("key")), isWhole: use("election").rings.length === 1 });

export function vote(answers: [string, string][], options: Parameters<Election["vote"]>[2]) {
  const { file, receipt } = use("election").vote(use("key"), answers, options);
  return { text: new TextDecoder().decode(file), receipt };
}

export function checkReceipt(box: Loaded, receipt: string, boxDigest: string) {
  return use("election").checkReceipt(read(box), receipt, { boxDigest });
}

export function count(box: Loaded, files: Loaded[], boxDigest: string | undefined, lots: [string, string][]) {
  const { warnings, onWarning } = listener();
  const releases = files.map((file) => [file.name, read(file)] as const);
  const { report, text, html } = use("election").count(read(box), { releases, boxDigest, lots, onWarning, onProgress });
  const outcomes = report.questions.map((each) => ({
    voted: each.voted,
    abstained: each.abstained,
    lotNeeded: each.lot_needed,
    winners: each.winners.map(escape),
    tied: each.tied.map(escape),
    drawable: each.drawable.map(escape),
    totals: each.totals && Object.entries(each.totals).map(([name, votes]) => ({ name: escape(name), votes })),
  }));
  const { box: digest, counted, superseded, conflicts, spoiled, invalid } = report;
  return { digest, counted, superseded, conflicts, spoiled, invalid, outcomes, text, html, warnings };
}
