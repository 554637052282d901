import { description, electionStep, type OpenElection } from "../steps/election.js";
import { stemOf } from "../steps/new-key.js";
import type { Task } from "../task/task.js";
import type { Child } from "../ui/dom.js";
import { textField } from "../ui/fields.js";
import { form } from "../ui/form.js";
import { saveButton } from "../ui/output.js";
import { buttons, digest, facts, hint, p } from "../ui/parts.js";
import { votersCopy } from "../voters-copy.js";

export function makeVotersCopy(task: Task): void {
  task.begin(
    "Make one file for voters",
    "A copy of this page with your election inside. A member opens it, confirms the digest, unlocks her key and votes.",
    ["Open the election", "Say where ballots go", "Give it out"],
    () => electionStep(task, "recommended", (election, file) => addressStep(task, election, file)),
  );
}

function addressStep(task: Task, election: OpenElection, file: File): Child {
  const address = textField(
    task.state.cell("address", ""),
    "Where ballots go",
    "Such as an email address. Voters see it when their ballot is ready.",
  );
  const run = async () => {
    const copy = votersCopy(new Uint8Array(await file.arrayBuffer()), address.value() ?? "");
    task.advance(address.value() ?? "Not said.", () => [
      p("Give this file to the voters, or put it on an HTTPS host for those who use a phone."),
      buttons(saveButton("Save the voters’ file", `${stemOf(election.title)}.html`, copy, { isPrimary: true })),
      facts([
        "The election’s digest",
        digest(election.digest),
        hint("Announce it apart from the file, in a place where all voters see the same one."),
      ]),
    ]);
  };
  return form(task, [description(election), address.node], { label: "Make the file", run });
}
