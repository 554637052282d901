import type { ReceiptCheck, Standing } from "ringseal";
import { BOX, explained, Problem } from "../advice.js";
import { readReceipt } from "../ballot/receipt-file.js";
import { boxFields, electionStep, type OpenElection } from "../steps/election.js";
import type { Task } from "../task/task.js";
import { codeIn } from "../ui/code.js";
import { type Child, h } from "../ui/dom.js";
import { areaField, either, fileField, needed } from "../ui/fields.js";
import { form } from "../ui/form.js";
import { digest, facts, notice, p } from "../ui/parts.js";

const LONGEST_RECEIPT = 10_000;

const ANSWERS: Record<Standing, Parameters<typeof notice>> = {
  stands: [
    "good",
    "This ballot is in the box, and counts",
    "If you made a later ballot, that one is not in the box, and this one counts in its place. So check your latest receipt.",
  ],
  superseded: [
    "warning",
    "A later ballot replaced this one",
    "If you voted again, check that ballot’s receipt. If you did not, someone else has your key: tell the organiser.",
  ],
  conflict: [
    "bad",
    "This ballot does not count",
    "Your key made two different ballots with the same number, and they cancel each other. If only one was yours, someone else has your key: tell the organiser.",
  ],
  spoiled: [
    "bad",
    "This ballot is spoiled",
    "It is in the box, but its answers break the election’s rules, so it does not count. Tell the organiser which program made it.",
  ],
  missing: [
    "bad",
    "Your ballot is not in this box",
    "Check that the receipt is for this election, and for a ballot that you handed in. If so, keep your ballot’s file and tell the organiser or a trustee. Showing either one shows how you voted.",
  ],
};

export function receipt(task: Task): void {
  task.begin(
    "Check your receipt",
    "When voting has closed, see that your ballot reached the ballot box. You need no key.",
    ["Open the election", "Add the box and your receipt", "The answer"],
    () => electionStep(task, "recommended", (election) => boxStep(task, election)),
  );
}

function receiptField({ state }: Task, election: OpenElection) {
  const field = either(
    fileField(
      state.cell<File | undefined>("receipt file", undefined),
      "Your receipt",
      "The file receipt.txt, which you saved when you voted.",
    ),
    "Paste its code instead",
    areaField(state.cell("receipt", ""), "The receipt’s code", "", "code", 3),
  );
  const value = async () => {
    const given = needed(field, "Choose your receipt first");
    const saved = readReceipt(typeof given === "string" ? given : await given.slice(0, LONGEST_RECEIPT).text());
    if (saved && saved.election !== election.digest) {
      const advice = "Choose the receipt that you saved for this one, or go back and open the other election.";
      throw new Problem("This receipt is for another election", advice, field.input);
    }
    if (saved) return saved.receipt;
    if (typeof given === "string") return codeIn(given, field.input);
    throw new Problem(
      "That is not a receipt",
      "Choose the file receipt.txt, or paste the receipt’s code.",
      field.input,
    );
  };
  return { node: field.node, value };
}

function boxStep(task: Task, election: OpenElection): Child {
  const [box, receipt] = [boxFields(task, "needed"), receiptField(task, election)];
  const run = async () => {
    const [file, announced] = [box.file(), needed(box.digest, "Paste the box’s announced digest first")];
    const found = await explained(task.engine.call("checkReceipt", file, await receipt.value(), announced), BOX);
    task.advance("The box’s digest matches.", () => answer(found));
  };
  return form(task, [box.nodes, receipt.node], { label: "Check", doing: "Looking for your ballot", run });
}

function answer({ standing, boxDigest }: ReceiptCheck): Child {
  return [
    notice(...ANSWERS[standing]),
    facts(["The box’s digest", digest(boxDigest)]),
    p("You can also ", h("a", { href: "#count" }, "count the election yourself"), "."),
  ];
}
