// An organiser who gave one voter a file of her own could read her ballot, so this step cannot be skipped.

import { ELECTION, explained, Problem } from "../advice.js";
import { type Child, h, newId } from "../ui/dom.js";
import { choiceField, codeField, needed, option } from "../ui/fields.js";
import type { Flow } from "../ui/flow.js";
import { form } from "../ui/form.js";
import { counted, digest, facts, hint, more, notice, p, sentences, theirs, warnings } from "../ui/parts.js";
import type { OpenElection } from "./election.js";

export function secrecy({ threshold, trustees }: OpenElection): string {
  return threshold === null
    ? "Open: whoever sees a ballot can read its answers, but not who made it."
    : `Sealed: reading the answers takes ${threshold} of ${counted(trustees.length, "trustee")}, who hold the keys until voting closes.`;
}

function description(election: OpenElection): Child {
  const { title, voters, questions, trustees } = election;
  const listed = trustees.map(({ name, fingerprint }): [Child, Child] => [theirs(name), digest(fingerprint)]);
  return h(
    "div",
    { class: "panel stack" },
    h("h3", {}, theirs(title)),
    facts(
      ["Size", `${counted(voters, "voter")}, ${counted(questions.length, "question")}`],
      ["Ballots", secrecy(election)],
    ),
    listed.length > 0 && more("The trustees and their fingerprints", facts(...listed)),
  );
}

export function confirmStep(flow: Flow, election: OpenElection, file: File, then: (digest: string) => Node): Node {
  const announced = codeField("The announced digest", "");
  const [agreement, agreed] = option(
    "checkbox",
    newId(),
    "I compared every group with the announcement, and they are the same",
  );
  const way = choiceField("How will you check it?", [
    { value: "paste", label: "Paste the announced digest", extra: announced.node },
    {
      value: "compare",
      label: "Compare it by eye",
      extra: [facts(["This file’s digest", digest(election.digest)]), agreement],
    },
  ]);

  const isUnsafe = election.unsafeTerms.length > 0;
  const [acceptance, accepted] = option("checkbox", newId(), "I understand this, and want to vote all the same");
  const terms = isUnsafe && [notice("bad", "This election is not safe", sentences(election.unsafeTerms)), acceptance];

  const run = async () => {
    if (isUnsafe && !accepted.checked)
      throw new Problem(
        "Decide on the election’s terms first",
        "Ask the organiser to mend them, or accept them.",
        accepted,
      );
    if (way.value() === "paste") {
      const pasted = needed(announced, "Paste the announced digest first");
      await explained(flow.engine.call("openElection", file, pasted), ELECTION);
      return flow.advance("The digest matches.", then(pasted));
    }
    if (!agreed.checked)
      throw new Problem(
        "Compare the digest first",
        "If it differs, do not vote with this file. Tell the organiser and other voters.",
        agreed,
      );
    flow.advance("You compared the digest.", then(election.digest));
  };
  const why = h(
    "div",
    {},
    p("The organiser announced a ", h("b", {}, "digest"), ": a code of 64 characters that only this election has."),
    hint(
      "Take it from a place where all voters see the same one, such as the minutes or a notice board. With a file made just for you, someone could tell how you voted.",
    ),
  );
  return form(flow, [description(election), terms, warnings(election.warnings), why, way.node], {
    label: "Confirm",
    doing: "Checking the digest",
    run,
  });
}
