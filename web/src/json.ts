/** JSON that Rust can read: half of a surrogate pair, which a visitor's text may hold, becomes U+FFFD. */
export function json(value: unknown): string {
  return JSON.stringify(value, (_, part: unknown) =>
    typeof part === "string" ? part.replace(/\p{Surrogate}/gu, "\ufffd") : part,
  );
}
