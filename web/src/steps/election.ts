import { ELECTION, explained } from "../advice.js";
import type { ResultOf } from "../engine.js";
import { codeField, fileField, needed } from "../ui/fields.js";
import type { Flow } from "../ui/flow.js";
import { form } from "../ui/form.js";
import { theirs } from "../ui/parts.js";

export type OpenElection = ResultOf<"openElection">;

/** A voter confirms the digest in a step of its own, so hers does not ask for it. */
export function electionStep(
  flow: Flow,
  asksDigest: boolean,
  then: (election: OpenElection, file: File) => Node,
): Node {
  const field = fileField("The election", "The file from the organiser that ends in .election.");
  const announced = codeField(
    "The election’s digest (recommended)",
    "Paste the 64-character code that was announced, to be sure that this is the election.",
  );

  const run = async () => {
    const [file, digest] = [needed(field, "Choose the election’s file first"), announced.value()];
    const election = await explained(flow.engine.call("openElection", file, digest), ELECTION);
    const checked = asksDigest && (digest ? " (the digest matches)" : " (the digest was not checked)");
    flow.advance([theirs(election.title), checked], then(election, file));
  };
  return form(flow, [field.node, asksDigest && announced.node], {
    label: "Continue",
    doing: "Reading the election",
    run,
  });
}

export function boxFields(need: "needed" | "recommended") {
  const file = fileField(
    "The ballot box",
    "The file that ends in .box, which the organiser publishes when voting has closed.",
  );
  const digest = codeField(
    `The box’s digest (${need})`,
    "Paste the code that was announced, to be sure that everyone has the same box.",
  );
  return {
    nodes: [file.node, digest.node],
    file: () => needed(file, "Choose the ballot box first"),
    digest,
  };
}
