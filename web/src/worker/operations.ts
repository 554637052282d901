// All that the page asks of the library. An unlocked key never leaves this worker, and every text from a
// file leaves it escaped. An operation's first argument is the file that a refusal names.

import * as elections from "./elections.js";
import * as keys from "./keys.js";
import * as signatures from "./signatures.js";
import * as trustees from "./trustees.js";

export const operations = { ...keys, ...signatures, ...elections, ...trustees };
