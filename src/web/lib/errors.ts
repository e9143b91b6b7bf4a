/** In the order of `sl_status`, from 1. */
export const errorCodes = [
  "badCoordinate",
  "badArgument",
  "staleShape",
  "tooLarge",
  "badFile",
  "unsupported",
  "platform",
  "disposed",
  "outOfMemory",
] as const;

export type ErrorCode = (typeof errorCodes)[number];

/** What is thrown for bad input. The call that throws it has changed nothing. */
export class SightlineError extends Error {
  override readonly name = "SightlineError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

export function refuse(name: string, expected: string): never {
  throw new SightlineError("badArgument", `${name} must be ${expected}`);
}
