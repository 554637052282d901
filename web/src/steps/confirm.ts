// An organiser who gave one voter a file of her own could read her ballot, so this step cannot be skipped.

import { ELECTION, explained, Problem } from "../advice.js";
import type { Task } from "../task/task.js";
import { type Child, h } from "../ui/dom.js";
import { choiceField, codeField, needed, tickField } from "../ui/fields.js";
import { form } from "../ui/form.js";
import { digest, facts, hint, notice, p, sentences, warnings } from "../ui/parts.js";
import { description, type OpenElection } from "./election.js";

/** `then` is given the digest that she confirmed. */
export function confirmStep(task: Task, election: OpenElection, file: File, then: (digest: string) => Child): Child {
  const { state } = task;
  const announced = codeField(state.cell("election digest", ""), "The announced digest", "");
  // What she agreed to holds for this election alone.
  const agreed = tickField(
    state.cell(`compared ${election.digest}`, false),
    "I compared every group with the announcement, and they are the same",
  );
  const accepted = tickField(
    state.cell(`accepted ${election.digest}`, false),
    "I understand this, and want to vote all the same",
  );
  const way = choiceField(state.cell<"paste" | "compare">("way to confirm", "paste"), "How will you check it?", [
    { value: "paste", label: "Paste the announced digest", extra: announced.node },
    {
      value: "compare",
      label: "Compare it by eye",
      extra: [facts(["This file’s digest", digest(election.digest)]), agreed.node],
    },
  ]);

  const isUnsafe = election.unsafeTerms.length > 0;
  const terms = isUnsafe && [
    notice("bad", "This election is not safe", sentences(election.unsafeTerms)),
    accepted.node,
  ];

  const isLate = election.closes !== null && Date.now() >= Date.parse(election.closes);
  const late = isLate && notice("bad", "Voting has closed", "By this device’s clock, no ballot can be made now.");

  const run = async () => {
    if (isUnsafe && !accepted.value()) {
      const advice = "Ask the organiser to mend them, or accept them.";
      throw new Problem("Decide on the election’s terms first", advice, accepted.input, {
        code: "unsafe-terms",
        isVerdict: false,
        message: "the terms were not accepted",
        file: "",
      });
    }
    if (way.value() === "paste") {
      const pasted = needed(announced, "Paste the announced digest first");
      await explained(task.engine.call("openElection", file, pasted), ELECTION);
      return task.advance("The digest matches.", () => then(pasted));
    }
    if (!agreed.value()) {
      const advice = "If it differs, do not vote with this file. Tell the organiser and other voters.";
      throw new Problem("Compare the digest first", advice, agreed.input);
    }
    task.advance("You compared the digest.", () => then(election.digest));
  };
  const why = h(
    "div",
    {},
    p("The organiser announced a ", h("b", {}, "digest"), ": a code of 64 characters that only this election has."),
    hint(
      "Take it from a place where all voters see the same one, such as the minutes or a notice board. With a file made just for you, someone could tell how you voted.",
    ),
  );
  return form(task, [late, description(election), terms, warnings(election.warnings), why, way.node], {
    label: "Confirm",
    doing: "Checking the digest",
    run,
  });
}
