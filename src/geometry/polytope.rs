use super::hull;
use super::ray::{Ray, Span};
use crate::types::error::{Result, error};
use crate::types::{check, limits, math};
use alloc::vec::Vec;
use glam::Vec3;

/// A convex solid with flat faces: a wedge, a corner wedge or a hull.
#[derive(Clone, Debug)]
pub struct Polytope {
    planes: Vec<Plane>,
    pub points: Vec<Vec3>,
    faces: Vec<[usize; 3]>,
}

#[derive(Clone, Copy, Debug)]
struct Plane {
    normal: Vec3,
    offset: f32,
}

impl Polytope {
    /// A box's base with `top` above it; both are given for a box from -1 to 1.
    pub fn on_base(half: Vec3, top: &[[f32; 3]]) -> Result<Self> {
        let base = [[-1., -1., -1.], [1., -1., -1.], [1., -1., 1.], [-1., -1., 1.]];
        Self::around("size", base.iter().chain(top).map(|&corner| Vec3::from(corner) * half).collect())
    }

    pub fn hull(numbers: &[f32]) -> Result<Self> {
        let (points, []) = numbers.as_chunks::<3>() else {
            return Err(error!(
                InvalidValue,
                "points",
                "needs x, y and z for each point, not {} numbers",
                numbers.len()
            ));
        };
        check::count("points", points.len(), limits::HULL_POINTS, "points in a hull")?;
        points.iter().try_for_each(|&point| check::point("points", point.into()))?;
        Self::around("points", points.iter().map(|&point| point.into()).collect())
    }

    fn around(field: &str, points: Vec<Vec3>) -> Result<Self> {
        let flat =
            || error!(InvalidValue, field, "needs four points that are not in one plane; use a mesh for a sheet");
        let faces = hull::faces(&points).ok_or_else(flat)?;
        let mut planes: Vec<Plane> = Vec::new();
        // The axes are added because they bound the solid even where rounding has turned a sliver's normal.
        let normals = faces.iter().filter_map(|face| {
            let [a, b, c] = face.map(|point| points[point].as_dvec3());
            (b - a).cross(c - a).try_normalize().map(|normal| normal.as_vec3())
        });
        for normal in normals.chain(Vec3::AXES).chain(Vec3::AXES.map(|axis| -axis)) {
            if planes.iter().all(|plane| plane.normal != normal) {
                let offset = points.iter().map(|point| point.dot(normal)).fold(f32::MIN, math::max);
                planes.push(Plane { normal, offset });
            }
        }
        Ok(Self { planes, points, faces })
    }

    /// The faces that a point can see. There are none if it is inside.
    pub fn faces_towards(&self, point: Vec3) -> impl Iterator<Item = [Vec3; 3]> {
        let is_outside = self.planes.iter().any(|plane| plane.normal.dot(point) > plane.offset);
        let faces = self.faces.iter().filter(move |_| is_outside).map(|face| face.map(|corner| self.points[corner]));
        faces.filter(move |&[a, b, c]| (b - a).cross(c - a).dot(point - a) > 0.0)
    }

    pub fn span(&self, ray: &Ray) -> Span {
        let mut span = Span::ALL;
        for plane in &self.planes {
            let (room, closing) = (plane.offset - plane.normal.dot(ray.origin), plane.normal.dot(ray.direction));
            if closing > 1e-20 {
                span.exit = math::min(span.exit, room / closing);
            } else if closing < -1e-20 {
                span.enter = math::max(span.enter, room / closing);
            } else if room < 0.0 {
                return Span::NONE;
            }
        }
        span
    }

    /// The normal of the face that a point on or near the surface is on.
    pub fn outward(&self, point: Vec3) -> Vec3 {
        let heights = self.planes.iter().map(|plane| (plane.normal.dot(point) - plane.offset, plane.normal));
        heights.fold((f32::MIN, Vec3::Y), |best, next| if next.0 > best.0 { next } else { best }).1
    }
}
