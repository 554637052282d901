// What a trustee is about to do, and who comes after her.

import type { Due } from "ringseal";
import type { ResultOf } from "../engine.js";
import { type Child, h } from "../ui/dom.js";
import { counted, facts, names, notice, p, theirs } from "../ui/parts.js";

export type Checked = ResultOf<"checkBox">;

interface Decision {
  label: string;
  doing: string;
  explanation: Child;
  /** What she must confirm first. */
  consents: Child[];
}

export function decision({ duty, next, missing }: Checked): Decision {
  if (duty === "shuffle") {
    const does =
      "You take your layer of encryption off every ballot and mix them, so that nobody can tell whose is whose.";
    const explanation = notice("info", "It is your turn to shuffle", does, "You give nothing away.");
    return { label: "Shuffle", doing: "Shuffling", explanation, consents: [] };
  }
  if (next === null || next.step === "release") {
    const explanation = notice(
      "warning",
      "You give away your share of the key to all answers",
      "Nothing takes it back. Once enough trustees have released the box, anyone can count it.",
    );
    const consents: Child[] = ["The time for checking is over, and I added every complaint that came in it"];
    if (missing > 0) consents.push(`Release it although the shuffles lost ${counted(missing, "vote")}`);
    return { label: "Release the box", doing: "Making your release", explanation, consents };
  }
  const absent = () => theirs(next.trustee);
  if (next.step === "give-keys") {
    const explanation = notice(
      "warning",
      ["You give away your key to the layer of ", absent()],
      "Nothing takes it back. With enough such keys that layer comes off in public, and hides nobody.",
    );
    const consents = [["The skip of ", absent(), " was announced to everyone, before any shuffle by that trustee"]];
    return { label: "Give that key away", doing: "Adding your key", explanation, consents };
  }
  const explanation = notice(
    "warning",
    ["It is not your turn: ", absent(), " shuffles this box"],
    "If that cannot happen, you can sign that this trustee is skipped. This first round gives nothing away, and is final once it is announced.",
  );
  const consents = [[absent(), " is away or has lost the key, and the trustees agreed on a skip"]];
  return { label: "Sign the skip", doing: "Signing the skip", explanation, consents };
}

export function standing({ turnout, steps }: Checked): Child {
  const rings = turnout.map(({ ring, members, ballots, left }): [Child, Child] => [
    turnout.length > 1 ? `Turnout in group ${ring}` : "Turnout",
    [`${ballots} of ${counted(members, "voter")}`, left < ballots && `, and the shuffles have left ${left}`],
  ]);
  const done = steps
    .filter(({ step }) => step !== "give-keys")
    .map(({ step, trustee }) => [", then ", theirs(trustee), step === "skip" ? " was skipped" : " shuffled"]);
  return h("div", { class: "panel" }, facts(...rings, ["So far", "The box was closed", done, "."]));
}

export function whoIsNext(due: Due | null): Child {
  if (due === null) return p("Publish it, or send it to the organiser. Everyone who counts needs it.");
  if (due.step === "shuffle") return p("Give the box to ", h("b", {}, theirs(due.trustee)), ", who shuffles next.");
  const who = h("b", {}, names(due.by));
  const some = due.needed < due.by.length ? [`any ${due.needed} of `, who] : who;
  if (due.step === "release")
    return p(
      "Publish the box, so that voters can check their ballots. After the time for checking, ",
      some,
      " must release it.",
    );
  const part = due.step === "skip" ? ", to sign the skip of " : ", to give away a key to the layer of ";
  return p("Give the box to ", some, part, theirs(due.trustee), ".");
}
