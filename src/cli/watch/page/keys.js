// What the keys do to a figure.

/** @import { Card } from "./card.js" */

/** @type {Record<string, number | undefined>} */
const DIRECTIONS = { ArrowLeft: -1, ArrowRight: 1 };

/** @param {KeyboardEvent} event @param {Card} card */
export function pressKey(event, card) {
  const action = actionOf(event, card);
  if (!action) return;
  event.preventDefault();
  action();
}

/** @param {KeyboardEvent} event @param {Card} card */
function actionOf({ key, code, target, altKey, ctrlKey, metaKey, shiftKey }, card) {
  if (altKey || ctrlKey || metaKey || target instanceof HTMLTextAreaElement) return null;
  const direction = DIRECTIONS[key];
  if (direction) return () => card.step(direction * (shiftKey ? 10 : 1));
  // Space presses a button that has the focus.
  if (key === " " && !(target instanceof HTMLButtonElement)) return () => card.togglePlaying();
  // A keyboard for another alphabet has no R, so there it is the key in its place.
  const isR = /^[a-z]$/i.test(key) ? key.toLowerCase() === "r" : code === "KeyR";
  if (isR || (key === "Escape" && card.isRecording)) return () => card.toggleRecording();
  return null;
}
