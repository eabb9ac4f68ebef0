//! Everything that can be bumped into, and the shape queries on it. This is the only file that
//! speaks to rapier.

use common::signal::Progress;
use glam::{Vec3, Vec3Swizzles};
use rapier3d::parry::{
    bounding_volume::Aabb,
    math::Pose,
    partitioning::{Bvh, BvhBuildStrategy},
    query::{self, ShapeCastOptions, details},
    shape::{Cuboid, Cylinder, Shape, SupportMap},
};
use serde::{Deserialize, Serialize};
use shapes::{Bounds, Placement, Solid, SolidForm, Terrain};

use crate::{Heap, Rope, Zone, blocks::Block, boy::Ladder, fixtures::Fixture};

/// How far round a query a large solid is kept.
const MARGIN: f32 = 0.5;

/// Whose a solid is. The numbers index the world's fixtures and blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Owner {
    Ground,
    /// The moving part of a fixture.
    Fixture(u32),
    Block(u32),
}

/// What a floor is made of, for the sound and dust of a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Material {
    Sand,
    Stone,
    Wood,
    Water,
}

/// What stays where the level put it, or slides along a fixed track.
#[derive(Default)]
pub struct Scenery {
    pub solids: Vec<(Solid, Owner, Material)>,
    tree: Bvh,
    pub ladders: Vec<Ladder>,
    pub waters: Vec<Zone>,
    pub side_views: Vec<Zone>,
    /// Where walls give no hold to hands or feet.
    pub smooth: Vec<Bounds>,
}

impl Scenery {
    /// Makes its solids ready for queries.
    pub fn index(&mut self, fixtures: &[Fixture]) {
        let swept = self.solids.iter().map(|(solid, owner, _)| match *owner {
            Owner::Fixture(index) => {
                let far_end = solid.placed(Placement::at(fixtures[index as usize].slide));
                aabb(solid.bounds().union(far_end.bounds()))
            }
            _ => aabb(solid.bounds()),
        });
        self.tree = Bvh::from_iter(BvhBuildStrategy::Binned, swept.enumerate());
    }

    /// The middle of the top of each still solid within `reach`.
    pub fn tops_near(&self, centre: Vec3, reach: f32) -> impl Iterator<Item = Vec3> {
        let still = self
            .solids
            .iter()
            .filter(|(_, owner, _)| *owner == Owner::Ground);
        let tops = still.map(|(solid, ..)| solid.placement.at.with_y(solid.bounds().max.y));
        tops.filter(move |top| top.distance(centre) <= reach)
    }

    pub fn is_smooth(&self, foot: Vec3) -> bool {
        let middle = Bounds::centred(foot + Vec3::Y * 0.5, Vec3::ZERO);
        self.smooth.iter().any(|zone| zone.overlaps(middle))
    }

    pub fn side_view(&self, point: Vec3) -> Option<&Zone> {
        self.side_views.iter().find(|zone| zone.holds(point))
    }
}

/// The world's solids as they are at one moment.
#[derive(Clone, Copy)]
pub struct Space<'a> {
    pub terrain: &'a Terrain,
    pub scenery: &'a Scenery,
    pub fixtures: &'a [Fixture],
    pub progress: &'a [Progress],
    pub blocks: &'a [Block],
    pub heaps: &'a [Heap],
    pub ropes: &'a [Rope],
    /// Lets a block move without meeting itself.
    pub ignoring: Option<Owner>,
    /// Leaves out poles and trunks, which hide too little to move a camera for.
    pub sees_past_posts: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Hit {
    /// For a cast, the share of the motion that is free. For an overlap, its depth in metres.
    pub amount: f32,
    /// Out of what was hit.
    pub normal: Vec3,
    pub owner: Owner,
}

impl Space<'_> {
    /// Everything but the sand that `body` would meet along `motion`, the nearest first.
    pub fn cast(&self, body: &Solid, motion: Vec3) -> Vec<Hit> {
        let area = body
            .bounds()
            .union(body.placed(Placement::at(motion)).bounds());
        let options = ShapeCastOptions {
            stop_at_penetration: false,
            ..ShapeCastOptions::with_max_time_of_impact(1.0)
        };
        let mut hits = self.query(body, area, |pose, shape, own_pose, own| {
            let (amount, normal) = match shape {
                Convex::Simple(shape) => {
                    let hit = query::cast_shapes(
                        pose,
                        Vec3::ZERO,
                        shape,
                        own_pose,
                        motion,
                        own.simple()?,
                        options,
                    )
                    .ok()??;
                    (hit.time_of_impact, hit.normal1)
                }
                Convex::Wedge(_) => cast_at_wedge(
                    shape,
                    own,
                    pose.inv_mul(own_pose),
                    pose.rotation.inverse() * motion,
                    options,
                )?,
            };
            Some((amount, pose.rotation * normal))
        });
        hits.retain(|hit| hit.normal.dot(motion) < 0.0);
        hits.sort_by(|a, b| a.amount.total_cmp(&b.amount));
        hits
    }

    /// The height of the sand at a point, heaps included.
    pub fn sand(&self, point: Vec3) -> f32 {
        let heaps = self.heaps.iter().filter_map(|heap| heap.over(point));
        heaps.fold(self.terrain.height(point.x, point.z), f32::max)
    }

    /// How far under water a point is; zero out of it.
    pub fn water_depth(&self, point: Vec3) -> f32 {
        let tanks = self.scenery.waters.iter().filter(|tank| tank.holds(point));
        (tanks.map(Zone::top).chain(self.terrain.water(point.xz())))
            .map(|surface| surface - point.y)
            .fold(0.0, f32::max)
    }

    /// Whether nothing, the sand included, lies between two points.
    pub fn sees(&self, from: Vec3, to: Vec3) -> bool {
        self.clear_share(from, to, 0.01) == 1.0
    }

    /// How much of the way `from` one point `to` another something of this radius can go.
    pub fn clear_share(&self, from: Vec3, to: Vec3, radius: f32) -> f32 {
        let probe = Solid {
            form: SolidForm::Cylinder,
            half: Vec3::splat(radius),
            placement: Placement::at(from),
            bone: 0,
        };
        let solid = self.cast(&probe, to - from).first().map(|hit| hit.amount);
        let sand =
            (self.terrain).raycast_within(from - Vec3::Y * radius, to - from, from.distance(to));
        let heaps = self
            .heaps
            .iter()
            .filter_map(|heap| heap.meets(from - Vec3::Y * radius, to - from));
        solid
            .into_iter()
            .chain(sand)
            .chain(heaps)
            .fold(1.0, f32::min)
    }

    /// What something standing at a point stands on or in.
    pub fn material(&self, foot: Vec3) -> Material {
        if self.water_depth(foot) > 0.0 {
            return Material::Water;
        }
        if foot.y < self.sand(foot) + 0.02 {
            let is_bare = foot.y < self.terrain.height(foot.x, foot.z) + 0.02;
            let is_hard = is_bare && self.terrain.soil(foot.xz()).is_hard();
            return if is_hard {
                Material::Stone
            } else {
                Material::Sand
            };
        }
        let region = aabb(Bounds::centred(foot, Vec3::splat(0.15)));
        let near = self.scenery.tree.intersect_aabb(&region);
        let mut materials = near.map(|index| self.scenery.solids[index as usize].2);
        materials
            .find(|&material| material != Material::Stone)
            .unwrap_or(Material::Stone)
    }

    /// What `body` is deepest inside, the sand apart.
    pub fn deepest_overlap(&self, body: &Solid) -> Option<Hit> {
        self.deepest(body, true)
    }

    /// How hard `body` is squeezed. Rock does not count: a step up under an overhang can put his head in it for a tick.
    pub fn squeeze(&self, body: &Solid) -> f32 {
        self.deepest(body, false)
            .map_or(0.0, |overlap| overlap.amount)
    }

    fn deepest(&self, body: &Solid, counts_wedges: bool) -> Option<Hit> {
        let overlaps = self.query(body, body.bounds(), |pose, shape, own_pose, own| {
            let (gap, normal) = match shape {
                Convex::Simple(shape) => {
                    let contact =
                        query::contact(pose, shape, own_pose, own.simple()?, 0.0).ok()??;
                    (contact.dist, contact.normal1)
                }
                Convex::Wedge(_) if !counts_wedges => return None,
                Convex::Wedge(_) => {
                    let apart = pose.inv_mul(own_pose);
                    let contact =
                        details::contact_support_map_support_map(&apart, &shape, &own, 0.0)?;
                    (contact.dist, pose.rotation * contact.normal1)
                }
            };
            (gap < 0.0).then_some((-gap, normal))
        });
        overlaps
            .into_iter()
            .max_by(|a, b| a.amount.total_cmp(&b.amount))
    }

    fn query(
        &self,
        body: &Solid,
        area: Bounds,
        test: impl Fn(&Pose, Convex, &Pose, Convex) -> Option<(f32, Vec3)>,
    ) -> Vec<Hit> {
        let region = aabb(area);
        let scenery = self.scenery.tree.intersect_aabb(&region).map(|index| {
            let (solid, owner, _) = self.scenery.solids[index as usize];
            (solid.placed(Placement::at(self.offset(owner))), owner)
        });
        let blocks = (self.blocks.iter().zip(0..))
            .filter(|(block, _)| block.is_near(area))
            .map(|(block, index)| (block.solid(), Owner::Block(index)));
        // Far from the origin, and beside a large solid, a float has too few digits for these
        // tests. So they are made about the body, with only the near part of each solid.
        let origin = body.placement.at;
        (scenery.chain(blocks))
            .filter(|(solid, owner)| {
                Some(*owner) != self.ignoring && !(self.sees_past_posts && is_post(solid))
            })
            .filter_map(|(solid, owner)| {
                let (amount, normal) =
                    with_shape(&clipped(solid, area)?, origin, |pose, shape| {
                        with_shape(body, origin, |own_pose, own| {
                            test(pose, shape, own_pose, own)
                        })
                    })?;
                Some(Hit {
                    amount,
                    normal: normal.try_normalize()?,
                    owner,
                })
            })
            .collect()
    }

    /// Whether it is at rest, and so can be hung from.
    pub fn is_still(&self, owner: Owner) -> bool {
        let is_at_an_end = |index: u32| self.progress[index as usize].travel.fract() == 0.0;
        match owner {
            Owner::Ground => true,
            Owner::Fixture(index) => is_at_an_end(index),
            Owner::Block(index) => match self.blocks[index as usize].footing {
                Some(Owner::Fixture(index)) => is_at_an_end(index),
                footing => footing.is_some(),
            },
        }
    }

    /// Where something that can move is; what stands on it is carried by the change in this.
    pub fn offset(&self, owner: Owner) -> Vec3 {
        match owner {
            Owner::Ground => Vec3::ZERO,
            Owner::Fixture(index) => {
                self.fixtures[index as usize].slide * self.progress[index as usize].travel
            }
            Owner::Block(index) => self.blocks[index as usize].at,
        }
    }
}

fn is_post(solid: &Solid) -> bool {
    let girth = solid.half.x.max(solid.half.z);
    girth < 0.33 && solid.half.y > 2.0 * girth
}

fn aabb(bounds: Bounds) -> Aabb {
    Aabb::new(bounds.min, bounds.max)
}

fn clipped(solid: Solid, area: Bounds) -> Option<Solid> {
    let near = solid.placement.inverse().bounds(area.grown(MARGIN));
    let mut kept = Bounds {
        min: near.min.max(-solid.half),
        max: near.max.min(solid.half),
    };
    if kept.size().min_element() <= 0.0 {
        return None;
    }
    if let SolidForm::Wedge(_) = solid.form {
        return Some(solid);
    }
    if solid.form == SolidForm::Cylinder {
        kept = Bounds {
            min: (-solid.half).with_y(kept.min.y),
            max: solid.half.with_y(kept.max.y),
        };
    }
    Some(Solid {
        half: kept.size() / 2.0,
        placement: solid.placement * Placement::at(kept.centre()),
        ..solid
    })
}

/// A wedge is only its corners, which saves making a polyhedron for each query.
#[derive(Clone, Copy)]
enum Convex<'a> {
    Simple(&'a dyn Shape),
    Wedge(&'a [Vec3; 6]),
}

impl<'a> Convex<'a> {
    fn simple(self) -> Option<&'a dyn Shape> {
        match self {
            Self::Simple(shape) => Some(shape),
            Self::Wedge(_) => None,
        }
    }
}

impl SupportMap for Convex<'_> {
    fn local_support_point(&self, way: Vec3) -> Vec3 {
        let farthest = match self {
            Self::Simple(shape) => shape
                .as_support_map()
                .map(|shape| shape.local_support_point(way)),
            Self::Wedge(corners) => {
                (corners.iter().copied()).max_by(|a, b| a.dot(way).total_cmp(&b.dot(way)))
            }
        };
        farthest.unwrap_or_default()
    }
}

/// All in the wedge's own space. Now and then a cast slips through a large one, so where it would end is tried too.
fn cast_at_wedge(
    wedge: Convex,
    body: Convex,
    from: Pose,
    motion: Vec3,
    options: ShapeCastOptions,
) -> Option<(f32, Vec3)> {
    if let Some(hit) =
        details::cast_shapes_support_map_support_map(&from, motion, &wedge, &body, options)
    {
        return Some((hit.time_of_impact, hit.normal1));
    }
    let end = Pose::from_parts(from.translation + motion, from.rotation);
    let contact = details::contact_support_map_support_map(&end, &wedge, &body, 0.0)?;
    let closing = contact.normal1.dot(motion);
    (contact.dist < 0.0 && closing < 0.0)
        .then(|| ((1.0 - contact.dist / closing).max(0.0), contact.normal1))
}

fn with_shape<T>(solid: &Solid, origin: Vec3, then: impl FnOnce(&Pose, Convex) -> T) -> T {
    let pose = Pose::from_parts(solid.placement.at - origin, solid.placement.rotation);
    match &solid.form {
        SolidForm::Box => then(&pose, Convex::Simple(&Cuboid::new(solid.half))),
        SolidForm::Cylinder => then(
            &pose,
            Convex::Simple(&Cylinder::new(solid.half.y, solid.half.x)),
        ),
        SolidForm::Wedge(corners) => then(&pose, Convex::Wedge(corners)),
    }
}
