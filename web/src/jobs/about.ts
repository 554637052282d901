import { type Child, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { heading, more, scrolling } from "../ui/parts.js";

function points(title: string, ...all: [string, string][]): Child {
  return h(
    "section",
    { class: "panel stack" },
    h("h2", {}, title),
    all.map(([point, text]) => h("p", {}, h("b", {}, point), " ", text)),
  );
}

export function about(isInTask: boolean): Node {
  const click = () => history.back();
  const notices = document.getElementById("notices")?.textContent ?? "";
  return h(
    "div",
    {},
    heading(
      "What this page can and cannot promise",
      "It is one file, and works just as well with the network turned off.",
      isInTask
        ? h("button", { type: "button", class: "link back", click }, icon("back"), "Back to your task")
        : undefined,
    ),
    h(
      "div",
      { class: "stack" },
      points(
        "What it does",
        [
          "It sends nothing.",
          "The page tells your browser to refuse it any connection. You hand in your ballot or message yourself.",
        ],
        [
          "It keeps little.",
          "Unfinished work stays in this tab, locked with your key, so that a reload loses nothing. For a trustee, the browser also remembers which ballot box her key has acted on. There are no cookies.",
        ],
        ["It hides you in a crowd.", "A signature shows that one of a ring’s members made it, and not which."],
      ),
      points(
        "What it cannot promise",
        [
          "Whoever gives you this page can change it.",
          "A changed page could steal your key, and would look the same. Save the file, compare its SHA-256 hash with the one that your group announced, and use that copy.",
        ],
        [
          "It cannot protect you from your device.",
          "Browser extensions, and anyone who controls the device, can see what you type. Use your own device, and a browser without extensions.",
        ],
        [
          "A browser may leave traces.",
          "It does not guarantee that secrets are wiped from memory, or that timing reveals nothing about them. Close the tab when you are done.",
        ],
        [
          "How you send something can name you.",
          "So can your way of writing, and what is inside a file. You hide only among members who keep their own keys secret.",
        ],
        [
          "A stolen key reveals its past.",
          "Whoever has your key and its passphrase can recognise what you signed, and how you voted.",
        ],
        ["It has not been audited.", "The code and its post-quantum signatures are new."],
      ),
      more("Licences", scrolling("Licences", "armour", notices)),
    ),
  );
}
