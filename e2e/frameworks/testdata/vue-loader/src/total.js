// Adds up a basket.

export function total(basket) {
  return basket.items.length;
}
