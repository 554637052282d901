// The last step of voting.

import type { OpenElection } from "../steps/election.js";
import type { Task } from "../task/task.js";
import { type Child, fill, h } from "../ui/dom.js";
import { copyButton, saveButton, sendButton } from "../ui/output.js";
import { buttons, digest, hint, moment, notice, p, theirs } from "../ui/parts.js";
import { receiptFile } from "./receipt-file.js";

export interface Signed {
  text: string;
  receipt: string;
  /** Its number, or else when it was made. */
  revision: number | undefined;
  made: string | null;
}

/** `address` is empty unless the organiser put one in this copy of the page. */
export function handIn(task: Task, election: OpenElection, signed: Signed, address: string): Child {
  const { text, made } = signed;
  // Ballots land in one folder, so each needs a name of its own that says nothing.
  const name = `ballot-${crypto.getRandomValues(new Uint32Array(1)).join("")}.ballot`;
  const place = () => (address ? h("b", {}, theirs(address)) : "the organiser");
  const deadline = election.closes === null ? "" : ` Voting closes on ${moment(election.closes)}.`;
  const next = h("div", { role: "status" });
  const sent = (how: "shared" | "saved") => {
    task.saves("ballot").onDone();
    if (how === "shared")
      return fill(next, notice("info", "Make sure that it went", p("It must reach ", place(), ".")));
    const request = p("Attach ", h("b", {}, name), " to a message to ", place(), ". Until then, you have not voted.");
    fill(next, notice("info", "Your ballot is in your downloads", request));
  };
  return [
    notice(
      "warning",
      "You have not voted until you hand in your ballot",
      `This page sends nothing by itself.${deadline}`,
    ),
    h("h3", {}, "Your ballot"),
    p(
      ["Send it to ", place(), ", by the way that was announced. "],
      election.shuffled
        ? "You may send it from your own address: the trustees shuffle the ballots before they are opened."
        : "The ballot does not say who you are, but your own email address or account would.",
    ),
    buttons(
      // Her own mail program would name her, unless the ballots are shuffled.
      election.shuffled && sendButton("Send my ballot", name, text, sent),
      saveButton("Save it", name, text, { isPrimary: !election.shuffled, ...task.saves("ballot") }),
      copyButton("Copy it as text", text, task.saves("ballot")),
    ),
    next,
    h("hr"),
    made === null ? receiptPart(task, election, signed) : checkingPart(made),
  ];
}

function checkingPart(made: string): Child {
  return [
    h("h3", {}, "Afterwards"),
    p(
      "You made it on ",
      h("b", {}, moment(made)),
      ". To change your mind before the close, vote again: your latest ballot counts.",
    ),
    p(
      "In the time for checking, which follows the trustees’ last shuffle, come back to “Does my ballot count?” with your key.",
    ),
  ];
}

function receiptPart(task: Task, election: OpenElection, { receipt, revision = 1 }: Signed): Child {
  return [
    h("h3", {}, "Your receipt: keep it to yourself"),
    p("When voting has closed, it lets you check that your ballot is in the box."),
    h("div", {}, digest(receipt), hint("After the count, whoever has this code can see how you voted.")),
    buttons(
      saveButton("Save my receipt", "receipt.txt", receiptFile(receipt, election, revision), task.saves("receipt")),
      copyButton("Copy the code", receipt, task.saves("receipt")),
    ),
  ];
}
