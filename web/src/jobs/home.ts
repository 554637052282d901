import { h } from "../ui/dom.js";
import { type Icon, icon } from "../ui/icons.js";

function task(name: Icon, title: string, text: string): HTMLElement {
  const words = h("span", {}, h("b", {}, title), h("small", {}, text));
  return h("li", {}, h("a", { href: `#${name}` }, h("span", { class: "badge" }, icon(name)), words));
}

function group(title: string, ...tasks: HTMLElement[]): HTMLElement {
  return h("section", {}, h("h2", {}, title), h("ul", { class: "tasks" }, tasks));
}

export function home(): Node {
  return h(
    "div",
    { class: "home" },
    h("h1", { tabindex: -1 }, "Vote and sign as one of a group"),
    h(
      "p",
      { class: "lead" },
      "Anyone can check that it came from a member, and nobody can tell which. This page works on your device alone, and sends nothing anywhere.",
    ),
    group(
      "First time here",
      task("key", "Make a key", "Do this once, and give its public half to your group’s organiser."),
    ),
    group(
      "Elections",
      task("vote", "Vote", "Fill in a ballot, and send it."),
      task("receipt", "Does my ballot count?", "Follow it into the box, and through the shuffles."),
      task("count", "Count an election", "Work out the result for yourself."),
    ),
    group(
      "Running an election",
      task("trustee-key", "Make a trustee’s key", "For a trustee, before voting starts."),
      task("trustee", "Shuffle, skip or release", "For a trustee, when voting has closed."),
      task("copy", "Make one file for voters", "For the organiser: this page, with the election inside."),
    ),
    group(
      "Messages and files",
      task("sign", "Sign", "Speak as a member, without giving your name."),
      task("verify", "Verify", "Check that a member signed something."),
    ),
  );
}
