import { explained, KEY } from "../advice.js";
import type { Child } from "../ui/dom.js";
import { areaField, either, fileField, needed, passphraseField } from "../ui/fields.js";
import type { Flow } from "../ui/flow.js";
import { form } from "../ui/form.js";
import { warnings } from "../ui/parts.js";

/** Unlocks a key in the worker. `then` may still refuse it, and is given what its owner should know. */
export function keyStep(flow: Flow, then: (warned: Child) => Promise<void>): Node {
  const file = either(
    fileField("Your secret key", "The file that ends in .key. It stays on this device."),
    "Paste it instead",
    areaField("The text of your secret key", "", "code"),
  );
  const passphrase = passphraseField("Passphrase", "Leave this empty if your key has none.");

  const run = async () => {
    const typed = passphrase.value();
    const unlocked = flow.engine.call("unlockKey", needed(file, "Choose your secret key first"), typed);
    const said = await explained(unlocked, KEY, {
      passphrase: typed
        ? [
            "That passphrase does not open this key",
            "Type it again. Capital letters and spaces count.",
            passphrase.input,
          ]
        : ["This key has a passphrase", "Type the one that you chose when you made the key.", passphrase.input],
    });
    passphrase.input.value = "";
    await then(warnings(said));
  };
  return form(flow, [file.node, passphrase.node], { label: "Unlock", doing: "Unlocking your key", run });
}
