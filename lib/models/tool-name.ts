/** A chat template's special tokens: `<|channel|>`, DeepSeek's with wide bars, `<tool_call>`, `[ARGS]`. */
const MARKER = /<[^<>]{1,40}>|<[|｜]|\[\/?[A-Z_]{1,40}\]/u;

/** A server's parser can leave a marker, and what follows it, on a name. No name that is offered holds one. */
export function withoutMarkers(name: string): string {
  if (!MARKER.test(name)) return name;
  const first = name.split(MARKER).find((piece) => piece.trim());
  // gpt-oss and Kimi address a tool inside this namespace.
  return first?.trim().replace(/^functions\./, '') ?? name;
}
