// Saving a key that was just made, and passing on its public half.

import { Problem } from "../advice.js";
import type { ResultOf } from "../engine.js";
import { NO_SECRET } from "../task/draft.js";
import type { Task } from "../task/task.js";
import type { Child } from "../ui/dom.js";
import { form } from "../ui/form.js";
import { copyButton, saveButton } from "../ui/output.js";
import { buttons, digest, facts, hint, notice, p, scrolling } from "../ui/parts.js";

interface NewKey extends ResultOf<"makeKey"> {
  /** Its files' name, without the ending. */
  stem: string;
  summary: string;
}

interface Words {
  use: string;
  share: string;
}

/** What every system takes in a file's name. */
export function stemOf(name: string): string {
  return (
    name
      .normalize()
      .match(/[\p{L}\p{M}\p{N}]+/gu)
      ?.join("-")
      .match(/^.{1,48}/u)?.[0] ?? "my-key"
  );
}

/** Gives the function that takes the new key through the task's second and third steps. A reload does not lose it. */
export function keepNewKey(task: Task, words: Words): (key: NewKey) => void {
  const made = task.state.lasting<NewKey | null>("new key", null);
  const keep = (key: NewKey) => {
    made.set(key);
    task.unsaved.add("secret key");
    task.conclude(key.summary, () => saveStep(task, key, words), 1);
  };
  void task.resume(NO_SECRET).then(() => {
    const unsaved = made.get();
    if (unsaved) keep(unsaved);
  });
  return keep;
}

function saveStep(task: Task, { stem, file, publicHalf }: NewKey, words: Words): Child {
  const save = saveButton("Save my secret key", `${stem}.key`, file, { isPrimary: true, ...task.saves("secret key") });
  const run = () => {
    if (task.unsaved.size > 0)
      throw new Problem("Save your secret key first", "It is lost when you close this tab.", save);
    task.advance(`${stem}.key, in your downloads.`, () => shareStep(stem, publicHalf, words.share));
  };
  const fields = [
    p(words.use),
    notice("warning", "Never send this file to anyone", "Not even to the organiser."),
    buttons(save),
  ];
  return form(task, fields, { label: "I have saved it", isQuiet: true, run });
}

export function shareStep(stem: string, { text, fingerprint }: ResultOf<"publicHalf">, request: string): Child {
  return [
    p(request),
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
  ];
}
