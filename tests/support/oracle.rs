//! Every shape against every ray, by parry3d, with no tree and no culling.

use hitreg::{LevelDef, Quat, RayQuery, Shape, Vec3};
use parry3d::math::Pose;
use parry3d::query::{Ray, RayCast};
use parry3d::shape::{SharedShape, Triangle};

#[derive(Default)]
pub struct Oracle {
    pub triangles: Vec<Triangle>,
    pub solids: Vec<(SharedShape, Pose)>,
}

pub fn placed(shape: &Shape, position: Vec3, rotation: Quat) -> (SharedShape, Pose) {
    let on_base = |size: Vec3, top: &[[f32; 3]]| {
        let base = [[-1., -1., -1.], [1., -1., -1.], [1., -1., 1.], [-1., -1., 1.]];
        SharedShape::convex_hull(&base.iter().chain(top).map(|&at| Vec3::from(at) * size / 2.0).collect::<Vec<_>>())
    };
    let shape = match *shape {
        Shape::Sphere { radius } => SharedShape::ball(radius),
        Shape::Capsule { radius, length } => SharedShape::capsule_y(length / 2.0, radius),
        Shape::Box { size } => SharedShape::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0),
        Shape::Cylinder { radius, length } => SharedShape::cylinder(length / 2.0, radius),
        Shape::Wedge { size } => on_base(size, &[[-1., 1., 1.], [1., 1., 1.]]).unwrap(),
        Shape::CornerWedge { size } => on_base(size, &[[1., 1., -1.]]).unwrap(),
        Shape::Hull { ref points } => {
            SharedShape::convex_hull(&points.chunks(3).map(Vec3::from_slice).collect::<Vec<_>>()).unwrap()
        }
        _ => unimplemented!("the oracle lacks {shape:?}"),
    };
    (shape, Pose::from_parts(position, rotation))
}

impl Oracle {
    pub fn of(level: &LevelDef) -> Self {
        let triangles = level.meshes.iter().flat_map(|mesh| {
            let vertex =
                |index: u32| mesh.position + mesh.rotation * Vec3::from_slice(&mesh.positions[3 * index as usize..]);
            let indices = mesh.indices.clone().unwrap_or_else(|| (0..mesh.positions.len() as u32 / 3).collect());
            indices.chunks(3).map(|at| Triangle::new(vertex(at[0]), vertex(at[1]), vertex(at[2]))).collect::<Vec<_>>()
        });
        let solids = level.solids.iter().map(|solid| placed(&solid.shape, solid.position, solid.rotation));
        Self { triangles: triangles.collect(), solids: solids.collect() }
    }

    /// The distance to the first thing on the ray, and which solid it is, if it is one.
    pub fn cast(&self, query: &RayQuery) -> Option<(f32, Option<usize>)> {
        let ray = Ray::new(query.origin, query.direction);
        let sheets = self
            .triangles
            .iter()
            .filter_map(|triangle| Some((triangle.cast_local_ray(&ray, query.range, true)?, None)));
        let solids = self.solids.iter().enumerate();
        let solids =
            solids.filter_map(|(at, (shape, pose))| Some((shape.cast_ray(pose, &ray, query.range, true)?, Some(at))));
        sheets.chain(solids).min_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// Whether `agrees` holds for the ray, or for one a hair aside: where a ray grazes, either answer is right.
    pub fn allows(&self, query: &RayQuery, agrees: impl Fn(Option<(f32, Option<usize>)>) -> bool) -> bool {
        let (across, up) = query.direction.any_orthonormal_pair();
        let nudges = [0.0, 0.001, -0.001, 0.003, -0.003].into_iter().flat_map(|hair| [across * hair, up * hair]);
        nudges.skip(1).any(|nudge| agrees(self.cast(&RayQuery { origin: query.origin + nudge, ..*query })))
    }
}
