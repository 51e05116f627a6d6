// Page elements keep their values.
function setup() {
  const slid = (...settings) => createSlider(...settings).value();
  same(
    [slid(0, 255), slid(0, 1), slid(0.5, 10, undefined, 0.1), slid(0, 5, 9), slid(0, 10, 10, 4)],
    [50, 1, 9.5, 5, 8],
  );
  same(
    [slid(0, 1, 0.55), slid(0, 1, 0.55, 0.1), slid(0, 1, 1 / 3, 0), slid(0, PI, PI / 4, 0.01)],
    [1, 0.6, 0.333333333333333, 0.79],
  );
  same(createSlider(0, 5).value(3.7).value(), 4);
  same([createInput().value(), createInput(5).value(), createButton("Go", "now").value()], ["", "5", "now"]);
  same([createCheckbox("Wind").checked(), createCheckbox("Wind", true).checked()], [false, true]);
  same([createColorPicker().value(), createColorPicker("deeppink").value()], ["#000000", "#ff1493"]);
  same(green(createColorPicker("#ff8800").color()), 136);

  const menu = createSelect();
  menu.option("hen");
  menu.option("fox", 2);
  same([menu.value(), menu.selected(2).selected(), menu.disable("2").value()], ["hen", "2", "hen"]);

  const radio = createRadio();
  radio.option("hen");
  radio.option("fox", "A fox");
  same([radio.value(), radio.selected("fox").value, radio.value()], ["", "fox", "fox"]);

  const box = createDiv().id("box").position(3, 4).size(30, 40).mousePressed(false);
  const note = createP("a").html("b", true).addClass("one").toggleClass("two").parent("box").hide();
  same([box.x, box.y, box.size(), note.parent().id], [3, 4, { width: 30, height: 40 }, "box"]);
  same([note.html(), note.class(), note.hasClass("two"), note.style("display")], ["ab", "one two", true, "none"]);
  same([note.attribute("lang", "en").attribute("lang"), note.removeAttribute("lang").attribute("lang")], ["en", null]);
  same([select("p.one", box).html(), selectAll(".two").length, select("table")], ["ab", 1, null]);
  removeElements();
  same(selectAll("input").length, 0);
}
