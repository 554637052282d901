import { explained, KEY, Problem, type Special } from "../advice.js";
import { passing } from "../task/state.js";
import type { Task } from "../task/task.js";
import { type Child, h } from "../ui/dom.js";
import { areaField, either, type Field, fileField, needed, passphraseField, tickField } from "../ui/fields.js";
import { form } from "../ui/form.js";

const SHORTEST_PASSPHRASE = 10;

export function keyFields(task: Task) {
  const file = either(
    fileField(
      task.state.cell<File | undefined>("key", undefined),
      "Your secret key",
      "The file that ends in .key. It stays on this device.",
    ),
    "Paste it instead",
    areaField(passing(""), "The text of your secret key", "", "code"),
  );
  const passphrase = passphraseField("Passphrase", "Leave this empty if your key has none.");

  const unlock = async () => {
    const unlocked = task.engine.call("unlockKey", needed(file, "Choose your secret key first"), passphrase.value());
    await explained(unlocked, KEY, wrongPassphrase(passphrase));
  };
  return { nodes: [file.node, passphrase.node], unlock };
}

/** Unlocks a key in the worker. `then` may still refuse it. */
export function keyStep(task: Task, then: () => Promise<void>): Child {
  const { nodes, unlock } = keyFields(task);
  const run = () => unlock().then(then);
  return form(task, nodes, { label: "Unlock", doing: "Unlocking your key", run });
}

export function wrongPassphrase(field: Field<string>): Special {
  return {
    passphrase: field.value()
      ? ["That passphrase does not open this key", "Type it again. Capital letters and spaces count.", field.input]
      : ["This key has a passphrase", "Type the one that you chose when you made the key.", field.input],
  };
}

/** Brings back what she left unfinished. */
export async function resumeDraft(task: Task): Promise<void> {
  await task.resume(await task.engine.call("draftSecret"));
}

export function newPassphraseField() {
  const first = passphraseField(
    "Passphrase",
    "Five or six unrelated words make a good one. Nobody can reset it for you.",
  );
  const again = passphraseField("The passphrase again", "");
  const value = () => {
    const typed = needed(first, "Choose a passphrase first");
    if (typed.length < SHORTEST_PASSPHRASE) {
      const advice = `Use at least ${SHORTEST_PASSPHRASE} characters.`;
      throw new Problem("That passphrase is too easy to guess", advice, first.input);
    }
    if (typed !== again.value())
      throw new Problem("The two passphrases differ", "Type the same one in both fields.", again.input);
    return typed;
  };
  return { nodes: [first.node, again.node], value };
}

/** The consent that a large ML-DSA key needs. It is out of sight until a refusal points to it, and is for one use. */
export function strengthField() {
  const consent = tickField(passing(false), "Lower my key’s strength for ever, and sign");
  const refusal: Special = {
    "lower-strength": [
      "Signing would weaken this key",
      "It is an ML-DSA-65 or ML-DSA-87 key. One ring signature lowers it to the strength of ML-DSA-44, for its other uses too. Use a key made for this group, or tick the box.",
      consent.input,
    ],
  };
  const node = h("details", { class: "on-demand" }, h("summary", {}, "Your key’s strength"), consent.node);
  return { node, refusal, value: () => consent.value() ?? false };
}
