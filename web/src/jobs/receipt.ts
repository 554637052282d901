import type { ReceiptCheck, Standing } from "ringseal";
import { BOX, explained, Problem } from "../advice.js";
import { receiptIn } from "../ballot/receipt-file.js";
import { boxFields, electionStep } from "../steps/election.js";
import { h } from "../ui/dom.js";
import { codeField, either, fileField, needed } from "../ui/fields.js";
import type { Flow } from "../ui/flow.js";
import { form } from "../ui/form.js";
import { digest, facts, notice, p, stack } from "../ui/parts.js";

const ANSWERS: Record<Standing, Parameters<typeof notice>> = {
  stands: ["good", "Your ballot is in the box, and counts", "No later ballot of yours replaces it."],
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

export function receipt(flow: Flow): Node {
  const steps = ["Open the election", "Add the box and your receipt", "The answer"];
  const lead = "When voting has closed, see that your ballot reached the ballot box. You need no key.";
  return flow.begin(
    "Check your receipt",
    lead,
    steps,
    electionStep(flow, true, () => boxStep(flow)),
  );
}

function boxStep(flow: Flow): Node {
  const box = boxFields("needed");
  const field = either(
    fileField("Your receipt", "The file receipt.txt, which you saved when you voted."),
    "Paste its code instead",
    codeField("The receipt’s code", ""),
  );

  const run = async () => {
    const [file, announced] = [box.file(), needed(box.digest, "Paste the box’s announced digest first")];
    const given = needed(field, "Choose your receipt first");
    const code = typeof given === "string" ? given : await receiptIn(given);
    if (code === undefined)
      throw new Problem(
        "That is not a receipt",
        "Choose the file receipt.txt, or paste the receipt’s code.",
        field.input,
      );
    const found = await explained(flow.engine.call("checkReceipt", file, code, announced), BOX);
    flow.advance("The box’s digest matches.", answer(found));
  };
  return form(flow, [box.nodes, field.node], { label: "Check", doing: "Looking for your ballot", run });
}

function answer({ standing, boxDigest }: ReceiptCheck): Node {
  return stack(
    notice(...ANSWERS[standing]),
    facts(["The box’s digest", digest(boxDigest)]),
    p("You can also ", h("a", { href: "#count" }, "count the election yourself"), "."),
  );
}
