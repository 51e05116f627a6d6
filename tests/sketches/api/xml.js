// loadXML() and p5.XML.
async function setup() {
  const file = await loadXML("animals.xml");
  same(file.getChildren("bird").map((bird) => bird.getNum("id")), [1, 2, 3]);
  const farm = file.getChild(0);
  same([farm.getName(), farm.getNum("size"), farm.getNum("age", 7), farm.getString("owner")], ["farm", 2.5, 7, null]);
  same(farm.getChildren().map((child) => child.getName()), ["bird", "bird", "shed"]);
  same(farm.listChildren().slice(0, 4), ["#text", "#comment", "#text", "bird"]);
  const hen = farm.getChild("bird");
  same([hen.getContent(), farm.getChild(1).getContent(), hen.getParent().getName()], ["Ada & Bea", "<Cy>", "farm"]);
  same(
    [hen.listAttributes(), hen.getAttributeCount(), hen.hasAttribute("kind"), hen.hasChildren()],
    [["id", "kind"], 2, true, false],
  );

  const egg = new p5.XML();
  egg.setName("egg");
  egg.setAttribute("mass", 60);
  egg.setContent("a & b");
  const shed = farm.getChild("shed");
  shed.addChild(egg);
  shed.removeChild("bird");
  same(shed.serialize(), '<shed><egg mass="60">a &amp; b</egg></shed>');
}
