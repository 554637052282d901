import { explained, TRUSTEE_KEY } from "../advice.js";
import { newPassphraseField } from "../steps/key.js";
import { keepNewKey, stemOf } from "../steps/new-key.js";
import type { Task } from "../task/task.js";
import type { Child } from "../ui/dom.js";
import { needed, textField } from "../ui/fields.js";
import { form } from "../ui/form.js";
import { moment } from "../ui/parts.js";

const WORDS = {
  use: "You will need this file and its passphrase when voting has closed. It serves in this one election.",
  share: "Send this half to the organiser, who puts it in the election. It is safe for anyone to see.",
};

export function makeTrusteeKey(task: Task): void {
  const keep = keepNewKey(task, WORDS);
  task.begin(
    "Make a trustee’s key",
    "Trustees keep an election’s ballots secret. Each makes a new key for each election, before voting starts.",
    ["Name the election", "Save your secret key", "Share your public key"],
    () => namingStep(task, keep),
  );
}

function namingStep(task: Task, keep: ReturnType<typeof keepNewKey>): Child {
  const { state, engine } = task;
  const name = textField(state.cell("name", ""), "Your name", "Every voter will see it.");
  const title = textField(state.cell("title", ""), "The election’s title", "Exactly as the organiser gave it.");
  const closes = textField(
    state.cell("closes", ""),
    "When voting closes",
    "Exactly as the organiser gave it, such as 2027-03-01T18:00:00Z. Your key does nothing before then.",
  );
  const passphrase = newPassphraseField();

  const run = async () => {
    const asked = {
      name: needed(name, "Enter your name first"),
      title: needed(title, "Enter the election’s title first"),
      closes: needed(closes, "Enter the closing time first"),
      passphrase: passphrase.value(),
    };
    const key = await explained(engine.call("makeTrusteeKey", asked), TRUSTEE_KEY, {
      usage: ["That time cannot be read", "Copy it from the organiser’s message.", closes.input],
      "bad-election": ["That name or title cannot be used", "Type it again, in plain characters."],
    });
    const summary = `For “${key.title}”, which closes on ${moment(key.closes ?? "")}.`;
    keep({ file: key.file, publicHalf: key.publicHalf, stem: `${stemOf(asked.name)}.trustee`, summary });
  };
  const fields = [name.node, title.node, closes.node, passphrase.nodes];
  return form(task, fields, { label: "Make my key", doing: "Making your key", run });
}
