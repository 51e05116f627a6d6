// What a loader gives: the thing itself in p5 1, and a promise of it in p5 2.
import { world } from "./host.js";

/**
 * @param {() => any} make reads the file
 * @param {unknown[]} callbacks the loader's other arguments, which may hold a function for success and one for failure
 */
export function loaded(make, callbacks) {
  const [succeed, recover] = /** @type {Function[]} */ (callbacks.filter((other) => typeof other === "function"));
  /** @type {Promise<any>} */
  let outcome;
  let value;
  try {
    value = make();
    outcome = Promise.resolve(value);
  } catch (error) {
    // In a browser, such a sketch would never start.
    if (!recover) throw error;
    outcome = Promise.reject(error);
  }
  const finished = outcome.then(
    (result) => (succeed ? (succeed(result) ?? result) : result),
    (error) => recover(error),
  );
  return world.isVersion1 ? value : finished;
}
