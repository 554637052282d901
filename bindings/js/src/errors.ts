/** There is no answer, unless it is an {@link InvalidSignature}. Its message is safe to print. */
export class RingsealError extends Error {
  override name = "RingsealError";

  constructor(
    /** The `error` field of the command's JSON, such as `malformed`. */
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

/** The answer is no. */
export class InvalidSignature extends RingsealError {
  override name = "InvalidSignature";

  constructor(
    /** The `reason` field of the command's JSON, such as `other-scope`. */
    readonly reason: string,
    message: string,
  ) {
    super("invalid-signature", message);
  }
}
