//! The matrices that take a colour between its primaries and XYZ.

/// Three rows of three.
pub type ColourMatrix = [[f32; 3]; 3];

/// The white of XYZ, as profiles have it.
pub const D50: [f32; 3] = [0.9642, 1.0, 0.8249];

/// From sRGB's light to XYZ.
pub const SRGB: ColourMatrix = [[0.43607, 0.38515, 0.14307], [0.22249, 0.71687, 0.06061], [0.01392, 0.09708, 0.71410]];

/// From XYZ to the cone responses in which one white is adapted to another.
const BRADFORD: ColourMatrix = [[0.8951, 0.2664, -0.1614], [-0.7502, 1.7135, 0.0367], [0.0389, -0.0685, 1.0296]];

#[inline]
pub fn times(matrix: &ColourMatrix, [a, b, c]: [f32; 3]) -> [f32; 3] {
    let row = |row: [f32; 3]| row[0] * a + row[1] * b + row[2] * c;
    [row(matrix[0]), row(matrix[1]), row(matrix[2])]
}

pub fn from_columns(columns: [[f32; 3]; 3]) -> ColourMatrix {
    [0, 1, 2].map(|row| columns.map(|column| column[row]))
}

pub fn diagonal([a, b, c]: [f32; 3]) -> ColourMatrix {
    [[a, 0.0, 0.0], [0.0, b, 0.0], [0.0, 0.0, c]]
}

pub fn inverse(matrix: &ColourMatrix) -> ColourMatrix {
    let at = |row: usize, column: usize| matrix[row % 3][column % 3];
    let cofactor = |r: usize, c: usize| at(r + 1, c + 1) * at(r + 2, c + 2) - at(r + 1, c + 2) * at(r + 2, c + 1);
    let determinant: f32 = (0..3).map(|column| at(0, column) * cofactor(0, column)).sum();
    [0, 1, 2].map(|row| [0, 1, 2].map(|column| cofactor(column, row) / determinant))
}

/// To XYZ, from the x and y of red, green, blue and white. Three primaries on one line give none.
pub fn from_primaries(primaries: [[f32; 2]; 3], [x, y]: [f32; 2]) -> Option<ColourMatrix> {
    let white = [x / y, 1.0, (1.0 - x - y) / y];
    let primaries = primaries.map(|[x, y]| [x, y, 1.0 - x - y]);
    let shares = times(&inverse(&from_columns(primaries)), white);
    let [own_white, wanted_white] = [white, D50].map(|white| times(&BRADFORD, white));
    let adapted = |primary: usize| {
        let cones = times(&BRADFORD, primaries[primary].map(|part| part * shares[primary]));
        times(&inverse(&BRADFORD), [0, 1, 2].map(|cone| cones[cone] * wanted_white[cone] / own_white[cone]))
    };
    Some(from_columns([0, 1, 2].map(adapted))).filter(|matrix| matrix.as_flattened().iter().all(|n| n.is_finite()))
}
