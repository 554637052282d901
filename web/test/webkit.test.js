import assert from "node:assert/strict";
import { test } from "node:test";
import { command, commandVotes, key, saved } from "../../bindings/js/test/command.js";
import { secretElection } from "./election.js";
import { inWebKit } from "./webkit.js";

test("WebKit: from a disk she signs a large file, and her ballot survives Back and a reload", () =>
  inWebKit(async (her) => {
    const file = saved(Buffer.alloc(9 << 20, "report"));
    await her.opensRing("Sign", "lattice.ring");
    await her.unlock(key("lattice", 1));
    await her.pick("A file");
    await her.choose("The file", file);
    await her.press("Sign");
    assert.equal(command("verify", "-r", "lattice.ring", file, "-s", await her.save("Save the signature")).valid, true);

    await her.open("Vote");
    await her.startsVoting("open.election", key("members", 1));
    await her.press("Rank Di Zhang");
    await her.pick("Beehives");
    await her.press("Review my ballot");
    await her.back();
    await her.sees("Review my ballot");
    await her.reload();
    await her.startsVoting("open.election", key("members", 1));
    await her.press("Review my ballot");
    await her.pick("No, this is my first");
    await her.press("Sign my ballot");
    const { receipt } = commandVotes("open.election", key("members", 1), { board: "#4", works: "#3" });
    assert.equal(command("inspect", await her.save("Save it")).receipt, receipt);
  }));

test("WebKit: a whole secret election", () => inWebKit(secretElection));
