// The check that every sketch in this folder uses. The expected values are those of p5.js 2.4.0 in Chromium.
function same(actual, expected) {
  // Plain JSON would make NaN, Infinity and undefined all null.
  const isLost = (value) => value === undefined || (typeof value === "number" && !Number.isFinite(value));
  const text = (whole) => JSON.stringify(whole, (key, value) => (isLost(value) ? `<${value}>` : value));
  if (text(actual) !== text(expected)) throw new Error(`got ${text(actual)}, but expected ${text(expected)}`);
}
