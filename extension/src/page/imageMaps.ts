// The links of an image map have no boxes. They are drawn as parts of the image that uses the map.

export function areasOf(image: HTMLImageElement): HTMLAreaElement[] {
  if (!image.useMap) return [];
  const name = CSS.escape(image.useMap.replace(/^[^#]*#/, ""));
  const map = (image.getRootNode() as ParentNode).querySelector(`map:is([name="${name}"], [id="${name}"])`);
  return map ? [...map.querySelectorAll<HTMLAreaElement>("area[href], area[onclick]")] : [];
}

export function imageOf(area: HTMLAreaElement): HTMLImageElement | undefined {
  const images = (area.getRootNode() as ParentNode).querySelectorAll<HTMLImageElement>("img[usemap]");
  return [...images].find((image) => image.checkVisibility() && areasOf(image).includes(area));
}

/** The box around the area's shape. https://html.spec.whatwg.org/multipage/image-maps.html#processing-model */
export function boxOfArea(area: HTMLAreaElement): DOMRect {
  const image = imageOf(area);
  if (!image) return new DOMRect();
  const box = image.getBoundingClientRect();
  const shape = area.shape.toLowerCase();
  if (shape === "default") return box;
  let numbers = area.coords.match(/-?[\d.]+/g)?.map(Number) ?? [];
  if (shape.startsWith("circ")) {
    const [x = 0, y = 0, radius = 0] = numbers;
    numbers = [x - radius, y - radius, x + radius, y + radius];
  }
  if (numbers.length < 4) return new DOMRect();
  const [xs, ys] = [numbers.filter((_, i) => i % 2 === 0), numbers.filter((_, i) => i % 2 === 1)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return new DOMRect(
    box.x + image.clientLeft + left,
    box.y + image.clientTop + top,
    Math.max(...xs) - left,
    Math.max(...ys) - top,
  );
}
