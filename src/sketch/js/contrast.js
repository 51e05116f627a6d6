// How well one colour can be read on another.

/** @param {number[]} paper @param {number[]} ink @param {string} method */
export function contrast(paper, ink, method) {
  const [dark, light] = [paper, ink].map(luminance).sort((a, b) => a - b);
  const ratio = (light + 0.05) / (dark + 0.05);
  const perceived = perceivedContrast(paper, ink);
  const all = {
    WCAG21: { value: ratio, passedMinimum: ratio >= 4.5, passedAAA: ratio >= 7 },
    APCA: { value: perceived, passedMinimum: Math.abs(perceived) >= 75 },
  };
  return method === "all" ? all : all[method === "APCA" ? "APCA" : "WCAG21"].passedMinimum;
}

/** WCAG's. @param {number[]} rgb */
function luminance(rgb) {
  const [red, green, blue] = rgb.map((share) =>
    share <= 0.04045 ? share / 12.92 : Math.pow((share + 0.055) / 1.055, 2.4),
  );
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/**
 * APCA's lightness contrast, with the constants of its version 0.0.98G.
 * @param {number[]} paper
 * @param {number[]} ink
 */
function perceivedContrast(paper, ink) {
  const [behind, text] = [paper, ink].map((rgb) => {
    const light = [0.2126729, 0.7151522, 0.072175].reduce(
      (sum, weight, place) => sum + weight * Math.pow(rgb[place], 2.4),
      0,
    );
    return light + Math.pow(Math.max(0.022 - light, 0), 1.414);
  });
  const [forPaper, forInk] = behind > text ? [0.56, 0.57] : [0.65, 0.62];
  const contrast = 1.14 * (Math.pow(behind, forPaper) - Math.pow(text, forInk));
  return Math.abs(contrast) < 0.1 ? 0 : 100 * (contrast - 0.027 * Math.sign(contrast));
}
