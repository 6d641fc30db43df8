/** What `use` gives, or nothing where the browser's storage is full or forbidden. */
export function stored<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}
