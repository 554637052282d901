import type { Question } from "ringseal";
import { BOX, explained } from "../advice.js";
import { outcome } from "../ballot/outcome.js";
import type { ResultOf } from "../engine.js";
import { boxFields, electionStep, type OpenElection } from "../steps/election.js";
import { announce, type Child, fill, h } from "../ui/dom.js";
import { fileField } from "../ui/fields.js";
import type { Flow } from "../ui/flow.js";
import { form } from "../ui/form.js";
import { saveButton } from "../ui/output.js";
import { buttons, counted, digest, facts, hint, more, notice, p, scrolling, stack, warnings } from "../ui/parts.js";

type Count = ResultOf<"count">;
type Lot = [id: string, option: string];

export function count(flow: Flow): Node {
  const lead =
    "You need not take anyone’s word for the result. This checks every ballot and counts them again, on your device.";
  return flow.begin(
    "Count an election",
    lead,
    ["Open the election", "Add the ballot box", "The result"],
    electionStep(flow, true, (election) => boxStep(flow, election)),
  );
}

function boxStep(flow: Flow, election: OpenElection): Node {
  const { threshold } = election;
  const box = boxFields("recommended");
  const releases = fileField(
    "The trustees’ releases",
    `These unseal the ballots. Choose at least ${threshold} of the files that end in .release, all at once.`,
  );
  releases.input.multiple = true;

  const run = async () => {
    const given = [box.file(), [...(releases.input.files ?? [])], box.digest.value()] as const;
    const countWith = (lots: Lot[]) =>
      explained(flow.engine.call("count", given[0], [...given[1]], given[2], lots), BOX);
    const result = stack();
    const show = (found: Count, lots: Lot[]) => {
      const draw = async ({ id }: Question, option: number) => {
        const drawn: Lot[] = [...lots, [id, `#${option + 1}`]];
        show(await countWith(drawn), drawn);
        result.closest("li")?.querySelector("h2")?.focus();
        announce("Counted again, with that lot.");
      };
      const outcomes = election.questions.map(
        (question, at) =>
          found.outcomes[at] && outcome(flow, question, found.outcomes[at], (option) => draw(question, option)),
      );
      fill(result, report(election, found, outcomes));
    };
    show(await countWith([]), []);
    flow.advance(`The box’s digest ${given[2] ? "matches" : "was not checked"}.`, result);
  };
  return form(flow, [box.nodes, threshold !== null && releases.node], {
    label: "Count",
    doing: "Checking every ballot",
    run,
  });
}

function report(election: OpenElection, found: Count, outcomes: Child): Child {
  const setAside = [
    found.superseded > 0 && `${counted(found.superseded, "ballot")} replaced by a later one`,
    found.conflicts > 0 && `${counted(found.conflicts, "voter")} whose ballots cancel each other`,
    found.spoiled > 0 && `${counted(found.spoiled, "spoiled ballot")}`,
    found.invalid > 0 && `${counted(found.invalid, "invalid ballot")}`,
  ].filter(Boolean);
  const title = `${counted(found.counted, "ballot")} counted, out of ${counted(election.voters, "voter")}`;
  return [
    notice(
      "good",
      title,
      "Every ballot in the box was checked.",
      election.isWeighted && "In this election, some ballots count as several votes.",
      setAside.length > 0 && p(`Not counted: ${setAside.join("; ")}.`),
    ),
    warnings(found.warnings),
    outcomes,
    facts(
      ["The election’s digest", digest(election.digest)],
      ["The box’s digest", digest(found.digest), hint("Everyone who counts this box gets this result.")],
    ),
    h("div", {}, more("The full working", scrolling("The full working", "report", found.text))),
    buttons(saveButton("Save the report, with charts", "result.html", found.html)),
  ];
}
