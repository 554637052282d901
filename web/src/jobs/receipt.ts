import { BOX, explained, NOT_A_VOTER, Problem } from "../advice.js";
import { fateByKey, fateByReceipt } from "../ballot/fate.js";
import { readReceipt } from "../ballot/receipt-file.js";
import { boxFields, electionStep, type OpenElection } from "../steps/election.js";
import { keyFields } from "../steps/key.js";
import type { Task } from "../task/task.js";
import { codeIn } from "../ui/code.js";
import { type Child, h } from "../ui/dom.js";
import { areaField, choiceField, either, fileField, needed } from "../ui/fields.js";
import { form } from "../ui/form.js";
import { digest, facts, p } from "../ui/parts.js";

const LONGEST_RECEIPT = 10_000;

export function receipt(task: Task): void {
  task.begin(
    "Does my ballot count?",
    "When voting has closed, follow your ballot into the ballot box and through the trustees’ shuffles.",
    ["Open the election", "Add the box, and find your ballot", "The answer"],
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
  const { engine } = task;
  const [box, key, receipt] = [boxFields(task, "needed"), keyFields(task), receiptField(task, election)];
  const byKey = choiceField(task.state.cell("by key", true), "What will you find it with?", [
    { value: true, label: "My key", help: "It finds your latest ballot.", extra: key.nodes },
    { value: false, label: "A receipt", help: "It needs no key, and sees no shuffle.", extra: receipt.node },
  ]);

  const withKey = async (file: File, announced: string) => {
    await key.unlock();
    const following = engine.call("follow", file, announced).finally(() => engine.call("forgetKey"));
    const found = await explained(following, BOX, NOT_A_VOTER);
    return () => fateByKey(found, election.shuffled);
  };
  const withReceipt = async (file: File, announced: string) => {
    const { standing } = await explained(engine.call("checkReceipt", file, await receipt.value(), announced), BOX);
    return () => fateByReceipt(standing, election.shuffled);
  };
  const run = async () => {
    const [file, announced] = [box.file(), needed(box.digest, "Paste the box’s announced digest first")];
    const fate = await (byKey.value() ? withKey : withReceipt)(file, announced);
    task.advance("The box’s digest matches.", () => [
      fate(),
      facts(["The box’s digest", digest(announced)]),
      p("You can also ", h("a", { href: "#count" }, "count the election yourself"), "."),
    ]);
  };
  return form(task, [box.nodes, byKey.node], { label: "Check", doing: "Looking for your ballot", run });
}
