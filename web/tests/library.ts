const HEADER = [0xff, ...Buffer.from("RenLib"), 0xff, 3, 0, ...Array<number>(10).fill(0xff)];

/** A RenLib library: h8, and then every line of three moves on so many points, up to 112. */
export function wideLibrary(points: number): Buffer {
  const bytes = [...HEADER, 0x78, 0];
  const all = Array.from({ length: points }, (_, index) => 16 * Math.floor(index / 15) + (index % 15) + 1);
  const branch = (free: number[], depth: number) =>
    free.forEach((point, index) => {
      bytes.push(point, (index < free.length - 1 ? 0x80 : 0) | (depth === 1 ? 0x40 : 0));
      if (depth > 1) {
        branch(
          free.filter((other) => other !== point),
          depth - 1,
        );
      }
    });
  branch(all, 3);
  return Buffer.from(bytes);
}
