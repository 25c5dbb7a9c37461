// What was typed into a form, or onto the page. It is kept apart from what the page draws.
import type { Glyph, Page } from './drawing';

interface Annotation {
  subtype: string;
  rect: number[];
  hidden?: boolean;
  password?: boolean;
  fieldType?: string;
  fieldValue?: string | string[] | null;
  checkBox?: boolean;
  radioButton?: boolean;
  exportValue?: string;
  buttonValue?: string;
  options?: { exportValue: string; displayValue: string }[];
  contentsObj?: { str: string };
  /** The lines that it shows, if it was saved with its appearance. */
  textContent?: string[];
}

const LARGEST_SIZE = 10;

function valueOf(annotation: Annotation): string {
  const { subtype, fieldType, fieldValue, options, textContent } = annotation;
  if (annotation.hidden || annotation.password) return '';
  if (subtype === 'FreeText') return textContent?.join(' ') ?? annotation.contentsObj?.str ?? '';
  if (annotation.checkBox) return fieldValue !== 'Off' && fieldValue === annotation.exportValue ? '☒' : '☐';
  if (annotation.radioButton) return fieldValue && fieldValue === annotation.buttonValue ? '☒' : '☐';
  if (fieldType !== 'Tx' && fieldType !== 'Ch') return '';
  const shown = (value: string) => options?.find((one) => one.exportValue === value)?.displayValue ?? value;
  return [fieldValue ?? []].flat().map(shown).join(', ');
}

/** Each value is one glyph, set on a line in the middle of its box, or at the top of a tall one. */
export async function filledIn(page: Page): Promise<Glyph[]> {
  const viewport = page.getViewport({ scale: 1 });
  const annotations: Annotation[] = await page.getAnnotations();
  return annotations.flatMap((annotation, at) => {
    const text = valueOf(annotation).trim();
    if (!text) return [];
    const [x1, y1, x2, y2] = viewport.convertToViewportRectangle(annotation.rect) as [number, number, number, number];
    const height = Math.min(Math.abs(y2 - y1), 2.4 * LARGEST_SIZE);
    const size = Math.min(LARGEST_SIZE, height);
    if (!size) return [];
    const place = { x: Math.min(x1, x2) + 2, y: Math.min(y1, y2) + height / 2 + size / 3 };
    const width = Math.max(1, Math.abs(x2 - x1) - 4);
    return [{ text, ...place, width, size, angle: 0, font: '', stroke: -1 - at }];
  });
}
