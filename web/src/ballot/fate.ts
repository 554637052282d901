// What became of her ballot, and what she should do about it.

import type { Standing } from "ringseal";
import type { ResultOf } from "../engine.js";
import type { Child } from "../ui/dom.js";
import { saveButton } from "../ui/output.js";
import { buttons, moment, notice, p, theirs } from "../ui/parts.js";

type Words = [tone: Parameters<typeof notice>[0], title: string, advice: string];

const IN_TIME =
  "Do so before the announced time for checking ends, even if a trustee has released early. After that, even mentioning a loss can show how you voted.";
const STOLEN = "someone else has your key: tell the organiser.";

const FATES: Record<Exclude<Standing, "stands" | "counts">, Words> = {
  lost: ["bad", "The shuffles lost your vote", "Tell the trustees."],
  replaced: ["bad", "The shuffles put another ballot of yours in its place", "Tell the trustees."],
  superseded: [
    "warning",
    "A later ballot replaced this one",
    `If you voted again, check that ballot. If you did not, ${STOLEN}`,
  ],
  conflict: [
    "bad",
    "This ballot does not count",
    `Your key made two different ballots that cancel each other. If only one was yours, ${STOLEN}`,
  ],
  spoiled: [
    "bad",
    "This ballot is spoiled",
    "It is in the box, but it breaks the election’s rules, so it does not count. Tell the organiser which program made it.",
  ],
  missing: [
    "bad",
    "Your ballot is not in this box",
    "If you handed one in for this election, keep its file, and tell the organiser or a trustee.",
  ],
};

function trouble(standing: keyof typeof FATES, isShuffled: boolean, blame?: Child): Child {
  const [tone, title, advice] = FATES[standing];
  const caution = isShuffled ? IN_TIME : "Showing anyone your ballot or its receipt shows how you voted.";
  return notice(tone, title, blame || advice, standing !== "superseded" && caution);
}

export function fateByReceipt(standing: Standing, isShuffled: boolean): Child {
  if (standing !== "stands" && standing !== "counts") return trouble(standing, isShuffled);
  const later =
    "If you made a later ballot, that one is not in the box, and this one stands in its place. So check your latest receipt.";
  return isShuffled
    ? [
        notice("warning", "Not checked: the shuffles", "A receipt cannot follow them. Go back and use your key."),
        notice("info", "This ballot was in the box when it was closed", later),
      ]
    : notice("good", "This ballot is in the box, and counts", later);
}

export function fateByKey(found: ResultOf<"follow">, isShuffled: boolean): Child {
  const { standing, made, revision, lostBy, complaint } = found;
  if (standing !== "stands" && standing !== "counts") {
    const blame = p(
      "Trustee ",
      theirs(lostBy),
      " dropped it. Send your complaint, which proves that, to every other trustee.",
    );
    return [
      trouble(standing, isShuffled, complaint !== null && blame),
      complaint !== null && buttons(saveButton("Save my complaint", "lost.complaint", complaint, { isPrimary: true })),
    ];
  }
  const yours = made === null ? `Your ballot number ${revision}` : `Your ballot of ${moment(made)}`;
  const later = `If you voted again after that, the later ballot is missing: tell the ${isShuffled ? `trustees. ${IN_TIME}` : "organiser."}`;
  return standing === "stands" && isShuffled
    ? notice("info", `${yours} is in the box so far`, "Check again after the last shuffle.", later)
    : notice("good", `${yours} counts`, later);
}
