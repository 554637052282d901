import { explained, KEY, Problem } from "../advice.js";
import type { ResultOf } from "../engine.js";
import { keyStep } from "../steps/key.js";
import { h } from "../ui/dom.js";
import { choiceField, needed, passphraseField, textField } from "../ui/fields.js";
import type { Flow } from "../ui/flow.js";
import { form } from "../ui/form.js";
import { copyButton, saveButton } from "../ui/output.js";
import { buttons, digest, facts, hint, more, notice, p, scrolling, stack } from "../ui/parts.js";

const SHORTEST_PASSPHRASE = 10;
const SHARE = "Share your public key";

export function makeKey(flow: Flow): Node {
  const lead = [
    "A key has two halves: a secret one that you keep, and a public one that puts you in a group. Already have one? ",
    h("a", { href: "#public-key" }, "Get its public half again"),
    ".",
  ];
  return flow.begin("Make a key", lead, ["Choose a passphrase", "Save your secret key", SHARE], passphraseStep(flow));
}

export function recoverPublicKey(flow: Flow): Node {
  const unlock = keyStep(flow, async () => {
    const half = await flow.engine.call("publicHalf");
    flow.engine.stop();
    flow.advance("Done, and locked again.", shareStep("my-key", half));
  });
  return flow.begin(
    "Get your public key again",
    "It can always be made from your secret key.",
    ["Unlock your key", SHARE],
    unlock,
  );
}

/** What every system takes in a file's name. */
function stemOf(name: string): string {
  return (
    name
      .normalize()
      .match(/[\p{L}\p{M}\p{N}]+/gu)
      ?.join("-")
      .match(/^.{1,48}/u)?.[0] ?? "my-key"
  );
}

function passphraseStep(flow: Flow): Node {
  const name = textField(
    "Your name",
    "It names your key’s files, so that the organiser knows whose key it is. It never appears in what you sign.",
  );
  const passphrase = passphraseField(
    "Passphrase",
    "Five or six unrelated words make a good one. Nobody can reset it for you.",
  );
  const again = passphraseField("The passphrase again", "");
  const scheme = choiceField("Everyone in a group needs the same kind", [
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

  const run = async () => {
    const [stem, typed] = [
      stemOf(needed(name, "Enter your name first")),
      needed(passphrase, "Choose a passphrase first"),
    ];
    if (typed.length < SHORTEST_PASSPHRASE) {
      throw new Problem(
        "That passphrase is too easy to guess",
        `Use at least ${SHORTEST_PASSPHRASE} characters.`,
        passphrase.input,
      );
    }
    if (typed !== again.value())
      throw new Problem("The two passphrases differ", "Type the same one in both fields.", again.input);
    const key = await explained(flow.engine.call("makeKey", scheme.value(), typed), KEY);
    passphrase.input.value = again.input.value = "";
    flow.engine.stop();
    flow.commit();
    flow.advance("Your key is made, and locked with it.", saveStep(flow, stem, key));
  };
  const fields = [
    name.node,
    passphrase.node,
    again.node,
    more("The organiser asked for a certain kind of key", scheme.node),
  ];
  return form(flow, fields, { label: "Make my key", doing: "Making your key", run });
}

function saveStep(flow: Flow, stem: string, { file, publicHalf }: ResultOf<"makeKey">): Node {
  flow.unsaved.add("secret key");
  const save = saveButton("Save my secret key", `${stem}.key`, file, {
    isPrimary: true,
    onDone: () => flow.unsaved.clear(),
  });
  const run = () => {
    if (flow.unsaved.size > 0) throw new Problem("Save your secret key first", "This page keeps no copy of it.", save);
    flow.advance(`${stem}.key, in your downloads.`, shareStep(stem, publicHalf));
  };
  const fields = [
    p(
      "You will need this file and its passphrase each time that you vote or sign. Keep a second copy somewhere safe: a lost key cannot be recovered.",
    ),
    notice("warning", "Never send this file to anyone", "Not even to the organiser."),
    buttons(save),
  ];
  return form(flow, fields, { label: "I have saved it", isQuiet: true, run });
}

function shareStep(stem: string, { text, fingerprint }: ResultOf<"publicHalf">): Node {
  return stack(
    p("Send this half to your group’s organiser, as text or as a file. It is safe for anyone to see."),
    scrolling("Your public key", "armour", text),
    buttons(
      copyButton("Copy my public key", text, { isPrimary: true }),
      saveButton("Save it as a file", `${stem}.pub`, text),
    ),
    facts([
      "Its fingerprint",
      digest(fingerprint),
      hint("The organiser may ask you to read this out, to be sure that the key is yours."),
    ]),
  );
}
