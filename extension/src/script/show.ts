// A value as console.log writes it.

export function show(value: unknown): string {
  if (typeof value !== "object" || !value || value instanceof Error) return String(value);
  try {
    return JSON.stringify(value);
  } catch {
    return String(value); // It holds itself.
  }
}
