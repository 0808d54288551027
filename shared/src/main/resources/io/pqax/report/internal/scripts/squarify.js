// The squarified treemap layout of Bruls, Huizing and van Wijk.

import { sum } from "./figures.js";

/** One rectangle for each of `values`, which are positive, such that together they fill `width` by `height`. */
export function squarify(values, width, height) {
  const scale = (width * height) / sum(values);
  const areas = values.map((value) => value * scale);
  const boxes = [];
  const free = { x: 0, y: 0, width, height };
  while (boxes.length < areas.length) {
    const isColumn = free.width >= free.height;
    const side = isColumn ? free.height : free.width;
    const strip = nextStrip(areas.slice(boxes.length), side);
    const depth = sum(strip) / side;
    let offset = 0;
    for (const area of strip) {
      const length = area / depth;
      boxes.push(
        isColumn
          ? { x: free.x, y: free.y + offset, width: depth, height: length }
          : { x: free.x + offset, y: free.y, width: length, height: depth },
      );
      offset += length;
    }
    free[isColumn ? "x" : "y"] += depth;
    free[isColumn ? "width" : "height"] -= depth;
  }
  return boxes;
}

/** Takes areas for as long as that makes the strip's thinnest rectangle more of a square. */
function nextStrip(areas, side) {
  const thinness = (length) => {
    const strip = areas.slice(0, length);
    const square = (sum(strip) / side) ** 2;
    return Math.max(...strip.map((area) => Math.max(area / square, square / area)));
  };
  let length = 1;
  while (length < areas.length && thinness(length + 1) <= thinness(length)) length++;
  return areas.slice(0, length);
}
