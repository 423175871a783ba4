//! Convex hulls in exact integer arithmetic. parry3d's hull asserts on some nearly flat input, which in wasm would
//! be a trap.

use alloc::{vec, vec::Vec};
use glam::Vec3;

type Cell = [i64; 3];

/// Points snap to a grid of this many steps across, so that a volume always fits in an `i64`.
const GRID: f32 = (1 << 20) as f32;

fn minus(a: Cell, b: Cell) -> Cell {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

fn normal(a: Cell, b: Cell, c: Cell) -> Cell {
    let (u, v) = (minus(b, a), minus(c, a));
    [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]]
}

/// Positive where `point` is on the side from which the face winds anticlockwise.
fn height(cells: &[Cell], [a, b, c]: [usize; 3], point: usize) -> i64 {
    let (normal, offset) = (normal(cells[a], cells[b], cells[c]), minus(cells[point], cells[a]));
    normal[0] * offset[0] + normal[1] * offset[1] + normal[2] * offset[2]
}

/// The hull's triangles, wound anticlockwise from outside. None if the points are all in one plane.
pub fn faces(points: &[Vec3]) -> Option<Vec<[usize; 3]>> {
    let low = points.iter().copied().reduce(Vec3::min)?;
    let size = points.iter().copied().reduce(Vec3::max)? - low;
    let cells: Vec<Cell> =
        points.iter().map(|&point| ((point - low) / size * GRID).to_array().map(|v| v as i64)).collect();
    let mut faces = first_tetrahedron(&cells)?;
    let mut rim = Vec::new();
    for point in 0..cells.len() {
        // The faces that the point sees go. An edge that only one of them had is on the rim of the hole.
        faces.retain(|&face @ [a, b, c]| {
            let seen = height(&cells, face, point) > 0;
            for (from, to) in [(a, b), (b, c), (c, a)].into_iter().filter(|_| seen) {
                match rim.iter().position(|&edge| edge == (to, from)) {
                    Some(shared) => _ = rim.swap_remove(shared),
                    None => rim.push((from, to)),
                }
            }
            !seen
        });
        faces.extend(rim.drain(..).map(|(from, to)| [from, to, point]));
    }
    Some(faces)
}

fn first_tetrahedron(cells: &[Cell]) -> Option<Vec<[usize; 3]>> {
    let furthest = |measure: &dyn Fn(usize) -> i64| (0..cells.len()).max_by_key(|&point| measure(point));
    let size = |cell: Cell| cell.iter().map(|v| v.abs()).sum::<i64>();
    let a = 0;
    let b = furthest(&|point| size(minus(cells[point], cells[a])))?;
    let c = furthest(&|point| size(normal(cells[a], cells[b], cells[point])))?;
    let d = furthest(&|point| height(cells, [a, b, c], point).abs())?;
    let (b, c) = match height(cells, [a, b, c], d).signum() {
        0 => return None,
        1 => (c, b),
        _ => (b, c),
    };
    Some(vec![[a, b, c], [b, a, d], [c, b, d], [a, c, d]])
}
