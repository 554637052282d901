import { explained, GROUP, KEY } from "../advice.js";
import type { ResultOf } from "../engine.js";
import { keyStep, newPassphraseField } from "../steps/key.js";
import { keepNewKey, shareStep, stemOf } from "../steps/new-key.js";
import type { Task } from "../task/task.js";
import { type Child, h } from "../ui/dom.js";
import { choiceField, fileField, needed, textField } from "../ui/fields.js";
import { form } from "../ui/form.js";
import { more } from "../ui/parts.js";
import { enclosed } from "../voters-copy.js";

const SHARE = "Share your public key";
const WORDS = {
  use: "You will need this file and its passphrase each time that you vote or sign. Keep a second copy somewhere safe: a lost key cannot be recovered.",
  share: "Send this half to your group’s organiser, as text or as a file. It is safe for anyone to see.",
};

export function makeKey(task: Task): void {
  const lead = [
    "A key has two halves: a secret one that you keep, and a public one that puts you in a group. Already have one? ",
    h("a", { href: "#public-key" }, "Get its public half again"),
    ".",
  ];
  const keep = keepNewKey(task, WORDS);
  task.begin("Make a key", lead, ["Choose a passphrase", "Save your secret key", SHARE], () =>
    passphraseStep(task, keep),
  );
}

export function recoverPublicKey(task: Task): void {
  const share = async () => {
    const half = await task.engine.call("publicHalf");
    task.conclude("Done, and locked again.", () => shareStep("my-key", half, WORDS.share));
  };
  const lead = "It can always be made from your secret key.";
  task.begin("Get your public key again", lead, ["Unlock your key", SHARE], () => keyStep(task, share));
}

function schemeField({ state, engine }: Task) {
  const group = fileField(
    state.cell("group", enclosed?.election),
    "Your group’s ring or election, if it has one",
    "Everyone in a group needs the same kind of key. With this file, yours will be of that kind.",
  );
  const named = choiceField(state.cell("scheme", "lattice"), "Without that file, the kind is", [
    { value: "lattice", label: "lattice", help: "The usual kind. Designed to resist quantum computers." },
    {
      value: "compact",
      label: "compact",
      help: "Smaller keys and signatures, and slower. Also designed to resist them.",
    },
    { value: "mldsa", label: "mldsa", help: "For groups that use ML-DSA keys. Also designed to resist them." },
    {
      value: "clsag",
      label: "clsag",
      help: "For groups that use SSH keys. A future quantum computer could reveal who signed.",
    },
  ]);
  named.input.addEventListener("change", () => group.clear());
  const value = async () => {
    const file = group.value();
    return file ? explained(engine.call("schemeOf", file), GROUP) : needed(named, "Choose the kind first");
  };
  return { nodes: [group.node, more("The organiser asked for a certain kind of key", named.node)], value };
}

function passphraseStep(task: Task, keep: ReturnType<typeof keepNewKey>): Child {
  const name = textField(
    task.state.cell("name", ""),
    "Your name",
    "It names your key’s files, so that the organiser knows whose key it is. It never appears in what you sign.",
  );
  const [passphrase, scheme] = [newPassphraseField(), schemeField(task)];

  const run = async () => {
    const [stem, typed] = [stemOf(needed(name, "Enter your name first")), passphrase.value()];
    const kind = await scheme.value();
    const key: ResultOf<"makeKey"> = await explained(task.engine.call("makeKey", kind, typed), KEY);
    keep({ ...key, stem, summary: `Your ${kind} key is made, and locked with it.` });
  };
  return form(task, [name.node, passphrase.nodes, scheme.nodes], {
    label: "Make my key",
    doing: "Making your key",
    run,
  });
}
