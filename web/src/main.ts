import { count } from "./jobs/count.js";
import { makeKey, recoverPublicKey } from "./jobs/key.js";
import { makeVotersCopy } from "./jobs/organise.js";
import { receipt } from "./jobs/receipt.js";
import { sign } from "./jobs/sign.js";
import { actAsTrustee } from "./jobs/trustee.js";
import { makeTrusteeKey } from "./jobs/trustee-key.js";
import { verify } from "./jobs/verify.js";
import { vote } from "./jobs/vote.js";
import { navigate } from "./navigation.js";
import { guardGestures } from "./ui/gestures.js";

guardGestures();
navigate(
  new Map([
    ["key", makeKey],
    ["public-key", recoverPublicKey],
    ["vote", vote],
    ["sign", sign],
    ["verify", verify],
    ["receipt", receipt],
    ["count", count],
    ["trustee-key", makeTrusteeKey],
    ["trustee", actAsTrustee],
    ["copy", makeVotersCopy],
  ]),
);
