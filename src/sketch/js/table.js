// loadTable, p5.Table and p5.TableRow.
import { fail } from "./errors.js";
import { host, world } from "./host.js";
import { loaded } from "./loading.js";

/** A column's title or its index. @typedef {string | number} Column */

class TableRow {
  /** @param {any[] | string} [cells] */
  constructor(cells = [], separator = ",") {
    /** @type {any[]} */
    this.arr = typeof cells === "string" ? cells.split(separator) : cells;
    /** @type {Record<string, any>} */
    this.obj = { ...this.arr };
    /** @type {Table | null} */
    this.table = null;
  }

  /** @param {Column} column */
  get(column) {
    if (typeof column !== "string") return this.arr[column];
    const index = this.table?.columns.indexOf(column) ?? -1;
    return index < 0 ? this.obj[column] : this.arr[index];
  }

  /** @param {Column} column */
  getNum(column) {
    const number = parseFloat(this.get(column));
    if (Number.isNaN(number)) fail(`the cell "${this.get(column)}" is not a number`, "read it with getString()");
    return number;
  }

  /** @param {Column} column */
  getString(column) {
    const cell = this.get(column) ?? fail(`this row has nothing in column ${column}`, "check the table's columns");
    return String(cell);
  }

  /** @type {(column: Column, value: unknown) => void} */
  set(column, value) {
    const titles = this.table?.columns ?? [];
    const index = indexAmong(titles, column);
    this.arr[index] = value;
    this.obj[String(titles[index])] = value;
  }

  /** @type {(column: Column, value: any) => void} */
  setNum(column, value) {
    this.set(column, parseFloat(value));
  }

  /** @type {(column: Column, value: unknown) => void} */
  setString(column, value) {
    this.set(column, String(value));
  }
}

/** @type {(titles: (string | null)[], column: Column) => number} */
function indexAmong(titles, column) {
  const index = typeof column === "string" ? titles.indexOf(column) : column;
  if (!(index in titles)) fail(`the table has no column ${JSON.stringify(column)}`, "add it with addColumn()");
  return index;
}

class Table {
  /** @param {TableRow[]} [rows] */
  constructor(rows) {
    /** @type {(string | null)[]} */
    this.columns = [];
    this.rows = world.isVersion1 ? (rows ?? []) : [];
  }

  addRow(row = new TableRow()) {
    row.table = this;
    this.rows.push(row);
    return row;
  }

  /** @param {number} index */
  removeRow(index) {
    this.getRow(index).table = null;
    this.rows.splice(index, 1);
  }

  clearRows() {
    this.rows = [];
  }

  /** @param {number} index */
  getRow(index) {
    return this.rows[index];
  }

  getRows() {
    return this.rows;
  }

  getRowCount() {
    return this.rows.length;
  }

  /** @type {(value: unknown, column: Column) => TableRow | null} */
  findRow(value, column) {
    return this.findRows(value, column)[0] ?? null;
  }

  /** @type {(value: unknown, column: Column) => TableRow[]} */
  findRows(value, column) {
    // Given a title, p5 2.4 finds no row that the sketch has added to a table which it loaded.
    const isSearched = (/** @type {TableRow} */ row) =>
      typeof column !== "string" || 0 in row.obj || !(0 in this.rows[0].obj);
    return this.rows.filter((row) => isSearched(row) && row.get(column) === value);
  }

  /** @type {(pattern: string | RegExp, column: Column) => TableRow | null} */
  matchRow(pattern, column) {
    return this.matchRows(pattern, column)[0] ?? null;
  }

  /** @type {(pattern: string | RegExp, column: Column) => TableRow[]} */
  matchRows(pattern, column) {
    return this.rows.filter((row) => row.get(column)?.toString().match(pattern));
  }

  /** @param {string} [title] */
  addColumn(title) {
    this.columns.push(title || null);
  }

  /** @param {Column} column */
  removeColumn(column) {
    const index = indexAmong(this.columns, column);
    const [title] = this.columns.splice(index, 1);
    for (const row of this.rows) {
      row.arr.splice(index, 1);
      delete row.obj[String(title)];
    }
  }

  /** @param {Column} column */
  getColumn(column) {
    return this.rows.map((row) => row.get(column));
  }

  getColumnCount() {
    return this.columns.length;
  }

  /** @type {(characters: string, column?: Column) => void} */
  removeTokens(characters, column) {
    this._keepOnly((character) => !characters.includes(character), column);
  }

  /** As in p5, the white space inside a cell goes too. @param {Column} [column] */
  trim(column) {
    this._keepOnly((character) => character.trim() !== "", column);
  }

  /** @type {(isKept: (character: string) => boolean, column?: Column) => void} */
  _keepOnly(isKept, column) {
    for (const row of this.rows) {
      for (const each of column === undefined ? this.columns.keys() : [column]) {
        const cell = row.get(each);
        if (typeof cell === "string") row.set(each, [...cell].filter(isKept).join(""));
      }
    }
  }

  /** @type {(row: number, column: Column) => unknown} */
  get(row, column) {
    return this.rows[row].get(column);
  }

  /** @type {(row: number, column: Column) => number} */
  getNum(row, column) {
    return this.rows[row].getNum(column);
  }

  /** @type {(row: number, column: Column) => string} */
  getString(row, column) {
    return this.rows[row].getString(column);
  }

  /** @type {(row: number, column: Column, value: unknown) => void} */
  set(row, column, value) {
    this.rows[row].set(column, value);
  }

  /** @type {(row: number, column: Column, value: unknown) => void} */
  setNum(row, column, value) {
    this.rows[row].setNum(column, value);
  }

  /** @type {(row: number, column: Column, value: unknown) => void} */
  setString(row, column, value) {
    this.rows[row].setString(column, value);
  }

  /** @param {string} [title] the column whose cells become the keys */
  getObject(title) {
    if (title !== undefined) indexAmong(this.columns, title);
    return Object.fromEntries(this.rows.map(({ obj }, index) => [title === undefined ? index : obj[title], obj]));
  }

  getArray() {
    return this.rows.map((row) => row.arr);
  }
}

/** Splits CSV, in which a quoted cell may hold anything. @type {(text: string, separator: string) => string[][]} */
function recordsOf(text, separator) {
  const stop = separator.replace(/[^\w\s]/, "\\$&");
  const cell = new RegExp(`(?:"([^"]*(?:""[^"]*)*)"|([^${stop}\\r\\n]*))(${stop}|\\r\\n?|\\n|$)`, "y");
  const records = [];
  let record = [];
  while (cell.lastIndex < text.length || record.length > 0) {
    const [, quoted, plain, end] = /** @type {string[]} */ (cell.exec(text));
    record.push(quoted?.replaceAll('""', '"') ?? plain);
    if (end === separator) continue;
    records.push(record);
    record = [];
  }
  return records;
}

/** @type {Record<string, string>} */
const SEPARATORS = { csv: ",", ssv: ";", tsv: "\t" };

/**
 * 2.x takes a separator and a flag, and 1.x takes words in any order.
 * @type {(path: string, options: any[]) => Table}
 */
function readTable(path, options) {
  const words = options.filter((option) => typeof option !== "function");
  const isInWords = world.isVersion1 || words[0]?.length > 1;
  const hasHeader = isInWords ? words.includes("header") : Boolean(words[1]);
  const format = words.findLast((word) => word in SEPARATORS) ?? path.split(".").pop();
  const separator = (isInWords ? SEPARATORS[format] : words[0]) || ",";

  const everyRecord = recordsOf(host.readText(path), separator);
  const records = isInWords ? everyRecord.filter((record) => record.length > 1 || record[0] !== "") : everyRecord;
  const table = new Table();
  table.columns = (hasHeader ? records.shift() : records[0]?.map(() => (isInWords ? "null" : null))) ?? [];
  for (const record of records) {
    const row = table.addRow(new TableRow(record));
    if (isInWords) row.obj = Object.fromEntries(table.columns.map((title, index) => [title, record[index]]));
  }
  return table;
}

export const functions = {
  /** @type {(path: string, ...options: unknown[]) => unknown} */
  loadTable: (path, ...options) => loaded(() => readTable(path, options), options),
};

export const classes = { Table, TableRow };
