import { z } from 'zod';
import { isJsonObject, type Json, type JsonObject } from '../text/json';
import { isBlank } from '../text/phrases';

export const filledText = (maxLength: number) =>
  z
    .string()
    .max(maxLength)
    .refine((text) => !isBlank(text), 'This cannot be blank.');

// Requests arrive as parsed JSON, so these pass it through whole; z.json() would drop a `__proto__` key.
export const jsonValue = z.custom<Json>((value) => value !== undefined, 'This is required.');
export const jsonObject = z.custom<JsonObject>(isJsonObject, 'This must be an object.').meta({ type: 'object' });
