import { pageTests, PHONE } from "./chromium.js";
import { secretElection } from "./election.js";

const pageTest = pageTests();

pageTest("a whole secret election", PHONE, secretElection);
