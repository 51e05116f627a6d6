// Conversions, number formats, shuffling and storage.
function setup() {
  same(boolean([0, 2, "TRUE", "yes"]), [false, true, true, false]);
  same(byte([128, "300", -129, true, "hen"]), [-128, 44, -129, 1, 0]);
  same([char([65, "66"]), unchar(["A", "é"])], [["A", "B"], [65, 233]]);
  same(
    [float(["1.5 kg", "hen"]), int([-1.9, "12.7", true, Infinity]), int("ff", 16)],
    [[1.5, NaN], [-1, 12, 1, Infinity], 255],
  );
  same([hex(20), hex(-1), hex([300, 3], 2), unhex("FF")], ["00000014", "FFFFFFFF", ["2C", "03"], 255]);
  same(str([1.5, true, null]), ["1.5", "true", "null"]);
  same(
    [nf(1.5), nf(-1.5, 3, 2), nf(9.99, 2, 1), nf(-0.001, 1, 2), nf([1, 2], 2), nf(NaN, 4)],
    ["1.5", "-001.50", "10.0", "-0.00", ["01", "02"], "0NaN"],
  );
  same(
    [nfc(1234567.891), nfc(-1234.567, 2), nfc(1234.99, 0), nfc(1.5, 2), nfc(1.5, 3)],
    ["1,234,567.891", "-1,234.56", "1,234", "1.5", "1.500"],
  );
  same([nfp([1, 0, -1], 2, 1), nfs([1, 0, -1])], [["+01.0", "00.0", "-01.0"], [" 1", " 0", "-1"]]);
  same(
    [splitTokens(" a  b\n"), splitTokens("a,b;;c", ",;"), splitTokens("a[b]c", "[]")],
    [["a", "b"], ["a", "b", "c"], ["a", "b", "c"]],
  );

  randomSeed(5);
  const cards = [1, 2, 3, 4, 5, 6];
  same([shuffle(cards), cards, random()], [[5, 6, 3, 1, 4, 2], [1, 2, 3, 4, 5, 6], 0.3603618226479739]);
  shuffle(cards, true);
  same(cards, [5, 4, 6, 1, 2, 3]);

  storeItem("hen", { legs: 2 });
  storeItem("place", createVector(1, 2));
  same([getItem("hen"), getItem("place").add(1, 1).array(), getItem("fox")], [{ legs: 2 }, [2, 3, 0], null]);
  removeItem("hen");
  same(getItem("hen"), null);
  clearStorage();
  same(getItem("place"), null);
}
