// SVG lines. A straight one has a box without area, and a bent one lies nowhere near the middle of its box.

import type { Point } from "../wire.gen";
import { styleOf } from "./dom";

/** Shares of a path's length, from the middle outwards. */
const STOPS = [0.5, 0.4, 0.6, 0.25, 0.75, 0.1, 0.9];
const MAX_SHAPES = 8;

export function isStroked(element: Element): boolean {
  return shapesOf(element).some(
    (shape) => styleOf(shape).stroke !== "none" && shape.checkVisibility({ visibilityProperty: true }),
  );
}

export function pointsAlongStrokes(element: Element): Point[] {
  return shapesOf(element).flatMap((shape) => {
    const toViewport = shape.checkVisibility() ? shape.getScreenCTM() : null;
    const length = toViewport ? shape.getTotalLength() : 0;
    if (!toViewport || !length) return [];
    return STOPS.map((stop) => {
      const { x, y } = shape.getPointAtLength(stop * length).matrixTransform(toViewport);
      return { x, y };
    });
  });
}

function shapesOf(element: Element): SVGGeometryElement[] {
  if (!(element instanceof SVGElement)) return [];
  const shapes = [element, ...element.querySelectorAll("*")].filter((at) => at instanceof SVGGeometryElement);
  return shapes.slice(0, MAX_SHAPES);
}
