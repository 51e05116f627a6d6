// loadTable(), p5.Table and p5.TableRow.
async function setup() {
  same((await loadTable("animals.csv")).getRowCount(), 3);
  const table = await loadTable("animals.csv", ",", "header");
  same([table.columns, table.getColumnCount(), table.getColumn("name")], [["name", "legs", "note"], 3, ["hen", "fox"]]);
  same([table.getString(0, "note"), table.getNum(1, "legs"), table.get(1, 1)], ['says "cluck", twice', 4, "4"]);
  same(
    [table.findRow("fox", "name").arr, table.findRows("2", 1).length, table.findRow("owl", 0)],
    [["fox", "4", " sly "], 1, null],
  );
  same(table.matchRows(/^[fh]/, 0).map((row) => row.getNum("legs")), [2, 4]);

  table.trim(2);
  table.removeTokens('",', 2);
  same(table.getColumn(2), ["saysclucktwice", "sly"]);
  table.removeColumn("note");
  table.addColumn("wings");
  const owl = table.addRow();
  owl.setString("name", "owl");
  owl.setNum("legs", "2");
  owl.set("wings", true);
  table.removeRow(0);
  same(table.getArray(), [["fox", "4"], ["owl", 2, true]]);
  table.clearRows();
  same([table.getRows(), table.columns], [[], ["name", "legs", "wings"]]);
}
