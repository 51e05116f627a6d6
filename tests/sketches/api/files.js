// The loaders of text, JSON and bytes, and the writer.
async function setup() {
  same(await loadStrings("animals.txt"), ["hen", "fox", "", "owl", ""]);
  same(await loadJSON("animals.json"), { hen: { legs: 2 }, foes: ["fox", "owl"] });
  same([...(await loadBytes("animals.txt"))].slice(0, 4), [104, 101, 110, 10]);

  const writer = createWriter("notes.txt");
  writer.write([1, 2]);
  writer.print("hen");
  same([writer instanceof p5.PrintWriter, writer.content], [true, "1,2hen\n"]);
}
