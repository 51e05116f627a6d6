// Numbers as en-US writes them.
function setup() {
  same(
    [1234567.8915, -0.5, 0.0004, 1e21, NaN].map((n) => n.toLocaleString()),
    ["1,234,567.892", "-0.5", "0", "1,000,000,000,000,000,000,000", "NaN"],
  );
  same((1.005).toLocaleString("en-US", { minimumFractionDigits: 2, maximumFractionDigits: 2 }), "1.01");
  same((1234.5).toLocaleString("en-US", { maximumFractionDigits: 0, useGrouping: false }), "1235");
  same((98765).toLocaleString("en-US", { maximumSignificantDigits: 2 }), "99,000");
  same((0.256).toLocaleString("en-US", { style: "percent" }), "26%");
  same((-1234.5).toLocaleString("en-US", { style: "currency", currency: "USD" }), "-$1,234.50");
}
