// A trustee's shuffle, her part of a skip, or her release: whichever the box waits for.

import type { Announced } from "ringseal";
import { BOX, explained, Problem, TRUSTEE_KEY } from "../advice.js";
import type { ResultOf } from "../engine.js";
import { boxFields, complaintsField, electionStep, type OpenElection } from "../steps/election.js";
import { wrongPassphrase } from "../steps/key.js";
import { stemOf } from "../steps/new-key.js";
import { passing } from "../task/state.js";
import type { Task } from "../task/task.js";
import { checkRecord, keepRecord } from "../trustee/record.js";
import { type Checked, decision, standing, whoIsNext } from "../trustee/words.js";
import type { Child } from "../ui/dom.js";
import { codeField, fileField, needed, passphraseField, tickField } from "../ui/fields.js";
import { form } from "../ui/form.js";
import { saveButton } from "../ui/output.js";
import { buttons, digest, facts, hint, notice, p, theirs, warnings } from "../ui/parts.js";

interface Turn {
  task: Task;
  box: File;
  key: File;
  announced: Announced;
  trustee: ResultOf<"inspectTrustee"> & { fingerprint: string };
  checked: Checked;
}

type Made = ResultOf<"act">;

const STEPS = ["Open the election", "Add the box and your key", "Decide", "Save your updated key", "Pass it on"];
const SAVE_KEY_STEP = 3;

export function actAsTrustee(task: Task): void {
  const lead =
    "When voting has closed, the ballot box goes from trustee to trustee. Open it here, and the page shows what it needs from you.";
  task.begin("Shuffle, skip or release", lead, STEPS, () =>
    electionStep(task, "needed", (election) => boxStep(task, election)),
  );
}

function boxStep(task: Task, election: OpenElection): Child {
  const { state, engine } = task;
  const [boxes, complaints] = [boxFields(task, "needed"), complaintsField(task)];
  const first = codeField(
    state.cell("first digest", ""),
    "The digest at the close (recommended)",
    "The first that the organiser announced for the box. It shows that nobody has closed the box again.",
  );
  const keys = fileField(
    state.cell<File | undefined>("key", undefined),
    "Your trustee’s key",
    "The file that ends in .trustee.key. If you saved several, choose the newest.",
  );

  const run = async () => {
    const [box, boxDigest] = [boxes.file(), needed(boxes.digest, "Paste the box’s announced digest first")];
    const announced = { boxDigest, earlierDigests: [first.value() ?? boxDigest] };
    const key = needed(keys, "Choose your trustee’s key first");
    const own = await explained(engine.call("inspectTrustee", key), TRUSTEE_KEY);
    const checked = await explained(engine.call("checkBox", box, key, complaints.value(), announced), BOX);
    const fingerprint = election.trustees.find(({ name }) => name === own.name)?.fingerprint ?? "";
    checkRecord(fingerprint, checked.history);
    const turn = { task, box, key, announced, checked, trustee: { ...own, fingerprint } };
    task.advance(["The box is verified. Your key names ", theirs(own.name), "."], () => decidingStep(turn));
  };
  const fields = [boxes.nodes, election.shuffled && first.node, keys.node, election.shuffled && complaints.node];
  return form(task, fields, { label: "Check the box", doing: "Checking every ballot and step", run });
}

function decidingStep(turn: Turn): Child {
  const { task, box, key, announced, trustee, checked } = turn;
  const { label, doing, explanation, consents } = decision(checked);
  const isStartPinned = announced.earlierDigests?.[0] === checked.history[0];
  const ticks = consents.map((consent) => tickField(passing(false), consent));
  const passphrase = passphraseField("Passphrase", "That of your trustee’s key.");

  const run = async () => {
    for (const tick of ticks) needed(tick, "Confirm this first, if it is true");
    const { duty, skipped, missing } = checked;
    const acting = task.engine.call("act", box, key, {
      ...announced,
      duty,
      skipped,
      missing,
      passphrase: passphrase.value(),
    });
    const made = await explained(acting, BOX, wrongPassphrase(passphrase));
    keepRecord(trustee.fingerprint, made.record);
    task.unsaved.add("updated key").add(made.next ? "box" : "release");
    task.conclude("Done, on this device only.", () => saveKeyStep(turn, made), SAVE_KEY_STEP);
  };
  const fields = [
    !isStartPinned &&
      notice(
        "warning",
        "Not checked: that this box began as the organiser’s",
        "Go back and paste the digest at the close.",
      ),
    standing(checked),
    warnings(checked.warnings),
    explanation,
    ticks.map(({ node }) => node),
    trustee.encrypted && passphrase.node,
  ];
  return form(task, fields, { label, doing, run });
}

function saveKeyStep(turn: Turn, made: Made): Child {
  const { task, trustee } = turn;
  const name = `${stemOf(trustee.name)}.trustee.key`;
  const save = saveButton("Save my updated key", name, made.key, { isPrimary: true, ...task.saves("updated key") });
  const run = () => {
    if (task.unsaved.has("updated key")) throw new Problem("Save your updated key first", "", save);
    task.advance(`${name}, in your downloads.`, () => passingStep(turn, made));
  };
  const fields = [
    p("Your key now records this box, and will refuse any other. Acting on two could show how someone voted."),
    notice(
      "warning",
      "Once it is saved, delete the older copies",
      "They lack the record, and only this browser remembers it for them.",
    ),
    buttons(save),
  ];
  return form(task, fields, { label: "I have saved it", isQuiet: true, run });
}

function passingStep({ task, trustee, checked }: Turn, { file, boxDigest, next }: Made): Child {
  const [stem, what] = [stemOf(trustee.name), next ? "box" : "release"];
  // In one shared folder, the boxes then sort by their steps.
  const name = next ? `${checked.history.length}-${stem}.box` : `${stem}.release`;
  const request =
    boxDigest === checked.box ? "It has not changed." : "Announce it to everyone, not only to the next trustee.";
  return [
    notice("good", next ? "The next box is ready" : "Your release is ready", whoIsNext(next)),
    buttons(saveButton(`Save the ${what}`, name, file, { isPrimary: true, ...task.saves(what) })),
    facts(["The box’s digest", digest(boxDigest), hint(request)]),
  ];
}
