import { explained, KEY, type Special } from "../advice.js";
import { h, newId } from "../ui/dom.js";
import { areaField, either, fileField, needed, option, passphraseField } from "../ui/fields.js";
import type { Flow } from "../ui/flow.js";
import { form } from "../ui/form.js";

/** Unlocks a key in the worker. `then` may still refuse it. */
export function keyStep(flow: Flow, then: () => Promise<void>): Node {
  const file = either(
    fileField("Your secret key", "The file that ends in .key. It stays on this device."),
    "Paste it instead",
    areaField("The text of your secret key", "", "code"),
  );
  const passphrase = passphraseField("Passphrase", "Leave this empty if your key has none.");

  const run = async () => {
    const typed = passphrase.value();
    const unlocked = flow.engine.call("unlockKey", needed(file, "Choose your secret key first"), typed);
    await explained(unlocked, KEY, {
      passphrase: typed
        ? [
            "That passphrase does not open this key",
            "Type it again. Capital letters and spaces count.",
            passphrase.input,
          ]
        : ["This key has a passphrase", "Type the one that you chose when you made the key.", passphrase.input],
    });
    passphrase.input.value = "";
    await then();
  };
  return form(flow, [file.node, passphrase.node], { label: "Unlock", doing: "Unlocking your key", run });
}

/** The consent that a large ML-DSA key needs. It is out of sight until a refusal points to it. */
export function strengthField() {
  const [row, input] = option("checkbox", newId(), "Lower my key’s strength for ever, and sign");
  const refusal: Special = {
    "lower-strength": [
      "Signing would weaken this key",
      "It is an ML-DSA-65 or ML-DSA-87 key. One ring signature lowers it to the strength of ML-DSA-44, for its other uses too. Use a key made for this group, or tick the box.",
      input,
    ],
  };
  const node = h("details", { class: "on-demand" }, h("summary", {}, "Your key’s strength"), row);
  return { node, refusal, value: () => input.checked };
}
