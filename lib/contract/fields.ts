import { z } from 'zod';
import { isJsonObject, type Json, type JsonObject } from '../text/json';
import { readTypedNumber } from '../text/numbers';
import { isBlank } from '../text/phrases';

export const filledText = (maxLength: number) =>
  z
    .string()
    .max(maxLength)
    .refine((text) => !isBlank(text), 'This cannot be blank.');

const NOT_A_NUMBER = 'This must be one number, such as 576 or $1,234.50 or 25%.';
export const typedNumber = z
  .union([z.string().max(1100), z.number()], NOT_A_NUMBER)
  .refine((value) => readTypedNumber(String(value)), NOT_A_NUMBER);

// Requests arrive as parsed JSON, so these pass it through whole; z.json() would drop a `__proto__` key.
export const jsonValue = z.custom<Json>((value) => value !== undefined, 'This is required.');
export const jsonObject = z.custom<JsonObject>(isJsonObject, 'This must be an object.').meta({ type: 'object' });
