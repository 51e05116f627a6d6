// What only p5 1.x has: dictionaries, and helpers for arrays and strings. The values are those of 1.11.
function setup() {
  // p5 2.x has none of these.
  if (typeof createNumberDict === "undefined") return;

  const legs = createNumberDict({ hen: 2, fox: 4 });
  legs.create("ant", 3);
  legs.mult("ant", 2);
  legs.set("hen", "two");
  same([legs.size(), legs.get("hen"), legs.minValue(), legs.maxValue(), legs.hasKey("owl")], [3, 2, 2, 6, false]);
  const calls = createStringDict("hen", "cluck");
  calls.create({ owl: "hoot" });
  calls.remove("hen");
  same(calls.data, { owl: "hoot" });

  same([append([1], 2), concat([1], [2]), reverse([1, 2]), shorten([1, 2])], [[1, 2], [1, 2], [2, 1], [1]]);
  same(
    [sort([10, 9, 1]), sort([3, 2, 1], 2), splice([1, 4], [2, 3], 1), subset([1, 2, 3], 1, 1)],
    [[1, 9, 10], [2, 3, 1], [1, 2, 3, 4], [2]],
  );
  const row = [7, 8, 9];
  arrayCopy([1, 2, 3], 1, row, 0, 2);
  same(row, [2, 3, 9]);
  same(
    [join([1, 2], "-"), split("a-b", "-"), trim([" a "]), matchAll("a1b2", "[a-z](.)")],
    ["1-2", ["a", "b"], ["a"], [["a1", "1"], ["b2", "2"]]],
  );
}
