//! The icon of the window and of the installed page: a red T coming down between yellow cells. src/platform/web/page.html draws the same.

const DRAWING: [&[u8; 4]; 4] = [b"....", b"rrr.", b"yr.y", b"y.yy"];

/// Red, green, blue and opacity, row by row.
pub fn pixels(side: usize) -> Vec<u8> {
    let cell = side / 4;
    let mut bytes = vec![0; 4 * side * side];
    for (i, pixel) in bytes.chunks_mut(4).enumerate() {
        let x = i % side;
        let y = i / side;
        let in_gap = (x % cell).max(y % cell) >= cell - cell.div_ceil(8);
        pixel.copy_from_slice(&match DRAWING[y / cell][x / cell] {
            b'r' if !in_gap => [0xFF, 0x64, 0x75, 0xFF],
            b'y' if !in_gap => [0xFF, 0xE0, 0x5C, 0xFF],
            _ => [0x0D, 0x10, 0x19, 0xFF],
        });
    }
    bytes
}
