// What a page draws, and where. PDF.js's own text has already joined whatever stands close, narrow columns too, so
// this follows the page's operators instead (ISO 32000-1, section 9.4).
import { getResolvedPDFJS, type getDocumentProxy } from 'unpdf';

export type Page = Awaited<ReturnType<Awaited<ReturnType<typeof getDocumentProxy>>['getPage']>>;

/** In points on the page as it is shown, from its top left corner. */
export interface Glyph {
  text: string;
  x: number;
  y: number;
  width: number;
  size: number;
  /** The direction of writing, in degrees clockwise. */
  angle: number;
  font: string;
  /** Glyphs that one operator drew have the same number. */
  stroke: number;
  isInvisible?: boolean;
}

export interface Drawing {
  glyphs: Glyph[];
  width: number;
  height: number;
  pictureArea: number;
}

type Matrix = [number, number, number, number, number, number];
type Font = { fontMatrix?: Matrix; vertical?: boolean; isType3Font?: boolean; bbox?: number[] };
type Shown = { unicode: string; width: number; isSpace: boolean; vmetric?: number[] };

const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];
const INVISIBLE_MODE = 3;
/** In square points. No text or line is drawn in units as large as this. */
const SMALLEST_PICTURE = 400;

const times = (m: Matrix, n: Matrix): Matrix => [
  m[0] * n[0] + m[2] * n[1],
  m[1] * n[0] + m[3] * n[1],
  m[0] * n[2] + m[2] * n[3],
  m[1] * n[2] + m[3] * n[3],
  m[0] * n[4] + m[2] * n[5] + m[4],
  m[1] * n[4] + m[3] * n[5] + m[5],
];

const moved = (matrix: Matrix, x: number, y: number) => times(matrix, [1, 0, 0, 1, x, y]);

/** A Type 3 font may choose its own units, and then only its box says how tall its letters are. */
function heightOf({ isType3Font, bbox, fontMatrix }: Font, fontSize: number): number {
  if (!isType3Font || !bbox || !fontMatrix || Math.abs(fontSize) > 1) return 1;
  return Math.abs((bbox[3]! - bbox[1]!) * fontMatrix[3]) || 1;
}

const START = { font: '', fontSize: 0, charSpacing: 0, wordSpacing: 0, stretch: 1, leading: 0, rise: 0, mode: 0 };

type State = typeof START & { matrix: Matrix; pictureArea: number };

/** Has a method for each operator that bears on text or pictures, under the name that PDF.js gives it. */
class Pen {
  glyphs: Glyph[] = [];
  pictureArea = 0;
  #fonts: Map<string, Font>;
  #state: State;
  #saved: State[] = [];
  #line = IDENTITY;
  #text = IDENTITY;
  #strokes = 0;

  constructor(matrix: Matrix, fonts: Map<string, Font>) {
    this.#state = { ...START, matrix, pictureArea: 0 };
    this.#fonts = fonts;
  }

  save() {
    this.#saved.push(this.#state);
    this.#state = { ...this.#state, pictureArea: 0 };
  }
  restore() {
    this.pictureArea += this.#state.pictureArea;
    this.#state = this.#saved.pop() ?? { ...this.#state, pictureArea: 0 };
  }
  /** A picture is left out, but the matrix that spreads its unit square over the page is not. */
  transform(...by: Matrix) {
    const matrix = times(this.#state.matrix, by);
    const area = Math.abs(matrix[0] * matrix[3] - matrix[1] * matrix[2]);
    this.#state.matrix = matrix;
    if (area >= SMALLEST_PICTURE) this.#state.pictureArea = area;
  }
  shadingFill() {
    this.#state.pictureArea = 0;
  }
  paintFormXObjectBegin(matrix: Matrix | null) {
    this.save();
    if (matrix) this.transform(...matrix);
  }
  paintFormXObjectEnd() {
    this.restore();
  }
  setGState(settings: [string, unknown][]) {
    for (const [key, value] of settings) if (key === 'Font') this.setFont(...(value as [string, number]));
  }
  setFont(font: string, fontSize: number) {
    Object.assign(this.#state, { font, fontSize });
  }
  setCharSpacing(spacing: number) {
    this.#state.charSpacing = spacing;
  }
  setWordSpacing(spacing: number) {
    this.#state.wordSpacing = spacing;
  }
  setHScale(percent: number) {
    this.#state.stretch = percent / 100;
  }
  setLeading(leading: number) {
    this.#state.leading = leading;
  }
  setTextRise(rise: number) {
    this.#state.rise = rise;
  }
  setTextRenderingMode(mode: number) {
    this.#state.mode = mode;
  }
  beginText() {
    this.setTextMatrix(IDENTITY);
  }
  setTextMatrix(matrix: Matrix) {
    this.#line = matrix;
    this.#text = matrix;
  }
  moveText(x: number, y: number) {
    this.setTextMatrix(moved(this.#line, x, y));
  }
  setLeadingMoveText(x: number, y: number) {
    this.setLeading(-y);
    this.moveText(x, y);
  }
  nextLine() {
    this.moveText(0, -this.#state.leading);
  }

  /** A number among the glyphs moves the pen back by thousandths of the font's size. */
  showText(shown: (Shown | number)[]) {
    const { matrix, fontSize, charSpacing, wordSpacing, stretch, rise, mode } = this.#state;
    const font = this.#fonts.get(this.#state.font) ?? {};
    const [a, b, c, d, x, y] = moved(times(matrix, this.#text), 0, rise);
    const along = font.vertical ? { x: -c, y: -d } : { x: a * stretch, y: b * stretch };
    const sign = font.vertical ? -1 : 1;
    const facing = Math.sign(fontSize);
    const angle = (Math.atan2(along.y * facing, along.x * facing) * 180) / Math.PI;
    const size = Math.abs((fontSize * (a * d - b * c)) / Math.hypot(a, b)) * heightOf(font, fontSize);
    const stroke = this.#strokes++;
    const isInvisible = mode === INVISIBLE_MODE;
    let at = 0;
    for (const one of shown) {
      if (typeof one === 'number') {
        at -= (sign * one * fontSize) / 1000;
        continue;
      }
      const units = font.vertical && one.vmetric ? -one.vmetric[0]! : one.width;
      const advance = units * fontSize * (font.fontMatrix?.[0] ?? 0.001);
      const width = Math.abs(advance) * Math.hypot(along.x, along.y);
      this.glyphs.push({
        text: one.unicode,
        x: x + at * along.x,
        y: y + at * along.y,
        width,
        size,
        angle,
        font: this.#state.font,
        stroke,
        isInvisible,
      });
      at += advance + sign * (charSpacing + (one.isSpace ? wordSpacing : 0));
    }
    this.#text = font.vertical ? moved(this.#text, 0, -at) : moved(this.#text, at * stretch, 0);
  }
}

/** Fonts arrive apart from the operators, and may come after them. */
async function fontsOf(page: Page, dependencies: string[]): Promise<Map<string, Font>> {
  const fonts = new Map<string, Font>();
  for (const name of new Set(dependencies.filter((one) => /^g_.*_f\d+$/.test(one))))
    fonts.set(name, await new Promise<Font>((resolve) => page.commonObjs.get(name, resolve)));
  return fonts;
}

export async function drawingOf(page: Page): Promise<Drawing> {
  const { OPS, AnnotationMode } = await getResolvedPDFJS();
  const names = new Map(Object.entries(OPS).map(([name, code]) => [code, name]));
  const { fnArray, argsArray } = await page.getOperatorList({ annotationMode: AnnotationMode.DISABLE });
  const dependencies = argsArray.filter((_, at) => fnArray[at] === OPS.dependency).flat();
  const { width, height, transform } = page.getViewport({ scale: 1 });
  const pen = new Pen(transform as Matrix, await fontsOf(page, dependencies));
  fnArray.forEach((code, at) => {
    const operator: unknown = Reflect.get(pen, names.get(code) ?? '');
    if (typeof operator === 'function') operator.apply(pen, argsArray[at] ?? []);
  });
  pen.restore();
  const isOnPage = ({ x, y, size }: Glyph) => size > 0 && x > -size && x < width + 1 && y > -1 && y < height + size;
  return { glyphs: pen.glyphs.filter(isOnPage), width, height, pictureArea: pen.pictureArea };
}
