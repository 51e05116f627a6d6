// The functions that Rust gives to our JavaScript. The tables in `../natives` define them.

/** A mode, its three parts and alpha as shares, and the colour's bytes. */
export type ColourParts = [string, number, number, number, number, number];
/** Gives the number of a canvas, which lasts as long as this function does. */
export type Lease = () => number;
/** A native whose first argument is the number of a canvas. */
export type ById = (id: number, ...values: any[]) => any;

export interface Host {
  /** For each module, the names that it provides, parted by spaces. */
  topics: Record<string, string>;
  /** The names of p5's that we cannot run. */
  refused: string;
  /** p5's functions that Rust has, and that need no canvas. */
  functions: Record<string, Function>;
  /** The accessors and the methods of `drawingContext` that Rust has. */
  contextProperties: Record<string, ById>;
  contextMethods: Record<string, ById>;
  window: [number, number];
  isVersion1: boolean;
  /** Whether anybody reads what it prints. */
  isMonitored: boolean;
  pageElements: { tag: string; attributes: Record<string, string> }[] | null;

  load(module: string): any;
  refuse(message: string, cure: string): never;
  refuseName(name: string): never;
  /** Gives an object p5's drawing functions, for one canvas. */
  bind(target: object, id: number): void;
  setVersion1(): void;
  /** For trigonometry, which follows the sketch's own canvas. */
  setDegrees(isInDegrees: boolean): void;
  print(line: string): void;
  random(): number;
  reseed(): void;
  readText(path: string): string;
  readBytes(path: string): Uint8Array;
  readFont(path: string, name?: string): string;
  readImage(path: string): [number, number, [Lease, number][]];
  createCanvas(width: number, height: number, density?: number): Lease;
  convertColour(mode: string, first: number, second: number, third: number, alpha: number, to: string): ColourParts;

  readColour(id: number, ...values: unknown[]): ColourParts;
  colourRanges(id: number, mode: string): number[];
  isInDegrees: ById;
  resize: ById;
  resetSettings: ById;
  copy: ById;
  pixelAt: ById;
  readPixels: ById;
  writePixels: ById;
  filter: ById;
  mask: ById;
  resample: ById;
  fontName: ById;
  textDirection: ById;
  letterSpacing: ById;
  wordSpacing: ById;
  textOutlines: ById;
}
