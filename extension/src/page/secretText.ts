// Which names, labels and values mark a field as secret. The names come from internal/redact.

import { SECRET_NAMES } from "../wire.gen";

/** A longer label is a sentence, and its last word is seldom what it asks for: "Search by name or token". */
const MAX_LABEL_WORDS = 4;

const { parts, words, phrases, endings } = SECRET_NAMES;
const ANYWHERE = new RegExp([...parts, ...phrases.map((phrase) => phrase.replaceAll(" ", ".?"))].join("|"));
const AS_A_WORD = new RegExp(`(^|[^a-z])(${words.join("|")})([^a-z]|$)`);

/** Takes a field's name, id, label or placeholder. */
export function isSecretName(name: string): boolean {
  const spaced = name.replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase();
  return ANYWHERE.test(spaced) || AS_A_WORD.test(spaced) || endsAsSecret(spaced);
}

function endsAsSecret(label: string): boolean {
  const withoutAsides = label.replace(/\([^()]*\)/g, "");
  const labelWords = withoutAsides.match(/[a-z]+/g) ?? [];
  const joined = labelWords.join("");
  return labelWords.length <= MAX_LABEL_WORDS && endings.some((ending) => joined.endsWith(ending));
}

/**
 * 13 to 19 digits that pass the Luhn check. That is enough for a field. In data the server also asks for a card's name,
 * because one in ten timestamps and order numbers passes too.
 */
export function isCardNumber(value: string): boolean {
  const digits = value.length > 40 ? "" : value.replace(/[ -]/g, "");
  if (!/^\d{13,19}$/.test(digits)) return false;
  const weighed = [...digits].reverse().map((digit, i) => Number(digit) * (i % 2 ? 2 : 1));
  return weighed.reduce((sum, n) => sum + (n > 9 ? n - 9 : n), 0) % 10 === 0;
}
