import { Election, escape } from "ringseal";
import { hold, listener, use } from "./held.js";
import { named, onProgress, read } from "./input.js";
import type { Loaded } from "./protocol.js";

const MOST_NAMES_SHOWN = 2000;

export function openElection(file: Loaded, announced: string | undefined) {
  const { warnings, onWarning } = listener();
  const election = hold("election", Election.fromBytes(read(file), { digest: announced, onWarning }));
  const { digest, voters, members, quorum, closes, shuffled, threshold, unsafeTerms } = election;
  const roll = voters > MOST_NAMES_SHOWN ? undefined : election.roll();
  return {
    ...{ digest, voters, members, quorum, closes, shuffled, threshold, unsafeTerms, title: escape(election.title) },
    roll: roll?.map(({ name, fingerprint }) => ({ name: escape(name ?? ""), fingerprint })),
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
  const { file, receipt, made } = use("election").vote(use("key"), answers, options);
  return { text: new TextDecoder().decode(file), receipt, made };
}

export function checkReceipt(box: Loaded, receipt: string, boxDigest: string) {
  return use("election").checkReceipt(read(box), receipt, { boxDigest });
}

export function follow(box: Loaded, boxDigest: string) {
  const { standing, made, revision, lostBy, complaint } = use("election").follow(read(box), use("key"), { boxDigest });
  return { standing, made, revision, lostBy: escape(lostBy ?? ""), complaint };
}

interface Counting {
  boxDigest: string | undefined;
  lots: [string, string][];
  withdrawn: [string, string][];
}

export function count(box: Loaded, releases: Loaded[], complaints: Loaded[], asked: Counting) {
  const { warnings, onWarning } = listener();
  const options = { ...asked, releases: named(releases), complaints: named(complaints), onWarning, onProgress };
  const { report, text, html } = use("election").count(read(box), options);
  const outcomes = report.questions.map((each) => ({
    hasQuorum: report.quorum_met,
    voted: each.voted,
    abstained: each.abstained,
    lotNeeded: each.lot_needed,
    carried: each.carried,
    answers: each.answers?.map(escape),
    withdrawn: each.withdrawn.map(escape),
    winners: each.winners.map(escape),
    tied: each.tied.map(escape),
    drawable: each.drawable.map(escape),
    totals: each.totals && Object.entries(each.totals).map(([name, votes]) => ({ name: escape(name), votes })),
  }));
  const { box: digest, counted, superseded, conflicts, spoiled, invalid, missing, quorum_met: hasQuorum } = report;
  const [skipped, lostBy] = [report.skipped.map(escape), report.lost_by.map(escape)];
  return {
    ...{ digest, counted, superseded, conflicts, spoiled, invalid, missing, hasQuorum, skipped, lostBy },
    ...{ outcomes, text, html, warnings },
  };
}
