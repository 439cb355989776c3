/** @typedef {"browser" | "assets" | "snapshot" | "start" | "crashed" | "engine"} FailureCode */

/** Why the engine did not answer. The code chooses the sentence a user sees; the message is for a bug report. */
export class Failure extends Error {
  /** @param {FailureCode} code @param {unknown} cause */
  constructor(code, cause) {
    super(String(Object(cause).message ?? cause));
    this.code = code;
  }

  /** Keeps a more exact code, if there is one. @param {unknown} error @param {FailureCode} otherwise */
  static from(error, otherwise) {
    return error instanceof Failure ? error : new Failure(otherwise, error);
  }
}
