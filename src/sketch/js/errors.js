// Errors that reach an author with a cure.
import { host } from "./host.js";

/** Throws for a mistake in the sketch. @param {string} message @param {string} cure @returns {never} */
export function fail(message, cure) {
  throw Object.assign(new Error(message), { cure });
}

/**
 * Ends the run, even if the sketch catches the error, because the figure would lack something.
 * @param {string} name @param {string} reason @returns {never}
 */
export function refuse(name, reason) {
  return host.refuse(
    `\`${name}\` cannot be run here: ${reason}`,
    "leave it out, or put other code in its place with `sketch.replace`",
  );
}
