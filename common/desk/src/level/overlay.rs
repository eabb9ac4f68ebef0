//! What the editor draws over the game's picture: links, marks, and the edges of the ground.

use std::f32::consts::TAU;

use crate::Selection;
use common::{id::Id, keepers::Range, level::Kind, signal::Circuit};
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2};
use glam::{Vec3, vec2, vec3};
use widgets::{icons, theme};

use super::{
    Route,
    camera::Lens,
    space::{MARKER_RADIUS, Place, Space},
};

/// More would only hide the level. Those of the selection come first, then the nearest.
const MAX_LINKS: usize = 96;
const LINK_PIECES: usize = 12;
const MAX_FOOTPRINTS: usize = 16;

pub struct Overlay<'a> {
    pub painter: Painter,
    pub lens: Lens,
    pub space: &'a Space,
    pub selection: &'a Selection,
    pub hovered: Option<Id>,
}

impl Overlay<'_> {
    fn is_lit(&self, place: &Place) -> bool {
        self.selection.contains(&place.item.id) || self.hovered == Some(place.item.id)
    }

    /// Lines thicken less than marks grow.
    fn weight(&self) -> f32 {
        self.lens.pen.sqrt()
    }

    pub fn route(&self, route: &Route) {
        self.line(
            route.line(),
            Stroke::new(2.0, theme::SELECTED),
            theme::OVERLAY_EDGE,
        );
    }

    /// A line through points of the level, broken where it passes behind the camera.
    pub fn line(&self, points: impl Iterator<Item = Vec3>, stroke: Stroke, edge: Color32) {
        let seen: Vec<_> = points.map(|point| self.lens.project(point)).collect();
        for run in seen.split(Option::is_none).filter(|run| run.len() > 1) {
            let run: Vec<Pos2> = run.iter().flatten().copied().collect();
            let width = stroke.width * self.weight();
            self.painter
                .line(run.clone(), Stroke::new(width + 1.5, edge));
            self.painter.line(run, Stroke::new(width, stroke.color));
        }
    }

    pub fn links(&self, shows_all: bool, circuit: Option<&Circuit>) {
        let mut links = Vec::new();
        for target in self.space.shown() {
            for link in &target.item.links {
                let Some(source) = self
                    .space
                    .place(link.from)
                    .filter(|source| !source.item.hidden)
                else {
                    continue;
                };
                let is_lit = self.is_lit(source) || self.is_lit(target);
                if is_lit
                    || (shows_all
                        && (self.lens.is_near(source.foot) || self.lens.is_near(target.foot)))
                {
                    links.push((
                        !is_lit,
                        target.foot.distance(self.lens.eye) as u32,
                        source,
                        target,
                        link,
                    ));
                }
            }
        }
        links.sort_by_key(|(is_dim, distance, ..)| (*is_dim, *distance));
        for (is_dim, _, source, target, link) in links.into_iter().take(MAX_LINKS).rev() {
            let colour = match is_dim {
                _ if circuit.is_some_and(|circuit| circuit.is_on(link.from, &link.output)) => {
                    theme::WIRE_LIVE
                }
                true => theme::OVERLAY_LINK,
                false => theme::SELECTED,
            };
            let is_hidden = |place| self.space.is_behind_something(&self.lens, place);
            if colour != theme::OVERLAY_LINK || !(is_hidden(source) && is_hidden(target)) {
                self.arrow(source.middle(), target.middle(), colour);
            }
        }
    }

    /// An arc, with a head at its middle.
    pub fn arrow(&self, from: Vec3, to: Vec3, colour: Color32) {
        let rise = (from.distance(to) * 0.12).min(3.0);
        let along =
            |share: f32| from.lerp(to, share) + Vec3::Y * rise * 4.0 * share * (1.0 - share);
        let (width, edge) = if colour == theme::OVERLAY_LINK {
            (1.25, theme::OVERLAY.gamma_multiply(0.35))
        } else {
            (2.0, theme::OVERLAY_EDGE)
        };
        self.line(
            (0..=LINK_PIECES).map(|piece| along(piece as f32 / LINK_PIECES as f32)),
            Stroke::new(width, colour),
            edge,
        );
        if let (Some(middle), Some(ahead)) = (
            self.lens.project(along(0.5)),
            self.lens.project(along(0.55)),
        ) {
            let way = (ahead - middle).normalized() * 4.5 * self.lens.pen;
            let corners = vec![
                middle + way,
                middle - way + way.rot90() * 0.8,
                middle - way - way.rot90() * 0.8,
            ];
            self.painter.add(Shape::convex_polygon(
                corners,
                colour,
                Stroke::new(0.75, edge),
            ));
        }
    }

    /// Returns the items whose marks it drew.
    pub fn markers(&self, pointer: Option<Pos2>) -> Vec<Id> {
        let markers = self.space.markers(&self.lens, pointer, self.selection);
        for &(place, at) in &markers {
            let is_faint = !self.is_lit(place) && self.space.is_behind_something(&self.lens, place);
            let mut painter = self.painter.clone();
            painter.set_opacity(if is_faint { 0.25 } else { 1.0 });
            Overlay { painter, ..*self }.marker(place, at, self.is_lit(place));
        }
        let lit = self
            .selection
            .iter()
            .chain(
                self.hovered
                    .iter()
                    .filter(|id| !self.selection.contains(id)),
            )
            .take(MAX_FOOTPRINTS);
        for place in lit
            .filter_map(|&id| self.space.place(id))
            .filter(|place| !place.item.hidden)
        {
            self.footprint(place);
        }
        markers.iter().map(|(place, _)| place.item.id).collect()
    }

    pub fn marker(&self, place: &Place, at: Pos2, is_lit: bool) {
        let is_selected = self.selection.contains(&place.item.id);
        let colour = if is_selected {
            theme::SELECTED
        } else {
            theme::OVERLAY
        };
        let radius = (MARKER_RADIUS - if is_lit { 0.0 } else { 2.0 }) * self.lens.pen;
        let rim = if is_lit {
            Stroke::new(1.5, colour)
        } else {
            Stroke::NONE
        };
        self.painter.circle(at, radius, theme::OVERLAY_EDGE, rim);
        self.painter.text(
            at,
            Align2::CENTER_CENTER,
            icons::of_kind(&place.item.kind),
            FontId::proportional(radius + 3.0 * self.lens.pen),
            theme::OVERLAY,
        );
    }

    /// How far something reaches that its model does not show: the ground it shapes, a checkpoint's
    /// circle, a lift's way, a keeper's ranges.
    pub fn footprint(&self, place: &Place) {
        for range in place.item.kind.ranges() {
            self.range(place, &range);
        }
        let (half, is_round) = match &place.item.kind {
            Kind::Pad(pad) => (vec2(pad.width, pad.depth) / 2.0, pad.round),
            Kind::Dune(dune) => (glam::Vec2::splat(dune.width / 2.0), true),
            Kind::Ridge(ridge) => (vec2(4.0 * ridge.height, ridge.length / 2.0), true),
            Kind::StarDune(star) => (glam::Vec2::splat(star.width / 2.0), true),
            Kind::Pond(pond) => (glam::Vec2::splat(pond.radius), true),
            Kind::Paint(paint) if paint.stroke.is_empty() => {
                (glam::Vec2::splat(paint.width / 2.0), true)
            }
            Kind::Checkpoint(checkpoint) => (glam::Vec2::splat(checkpoint.radius), true),
            _ => return self.travel(place),
        };
        let outline = (0..=64).map(|step| {
            let way = glam::Vec2::from_angle(step as f32 / 64.0 * TAU);
            let local = half
                * if is_round {
                    way
                } else {
                    way / way.abs().max_element()
                };
            self.on_sand(place.foot + place.item.rotation() * vec3(local.x, 0.0, local.y))
        });
        self.line(
            outline,
            Stroke::new(1.5, theme::SELECTED),
            theme::OVERLAY_EDGE,
        );
    }

    fn range(&self, place: &Place, range: &Range) {
        let centre = place.foot + place.item.rotation() * range.centre;
        let is_on_sand = place.item.at.y == 0.0;
        let rim = |degrees: f32| {
            let way = glam::Quat::from_rotation_y((place.item.turn + degrees).to_radians());
            let point = centre + way * Vec3::Z * range.radius;
            if is_on_sand {
                self.on_sand(point)
            } else {
                point
            }
        };
        let arc: Vec<_> = (0..=48)
            .map(|step| rim(range.spread * (step as f32 / 48.0 - 0.5)))
            .collect();
        let corner = (range.spread < 360.0).then_some(centre);
        let colour = if range.is_deadly {
            theme::ERROR
        } else {
            theme::OVERLAY
        };
        let outline = corner.into_iter().chain(arc.iter().copied()).chain(corner);
        self.line(outline, Stroke::new(1.5, colour), theme::OVERLAY_EDGE);

        // Named where it comes lowest on the screen, so that rings within rings are told apart.
        let seen = arc.iter().filter_map(|&point| self.lens.project(point));
        let room = self
            .painter
            .clip_rect()
            .shrink2(Vec2::new(50.0, 16.0) * self.lens.pen);
        let within = seen.filter(|at| room.contains(*at));
        if let Some(at) = within
            .max_by(|a, b| a.y.total_cmp(&b.y))
            .filter(|_| self.selection.len() == 1 && self.selection.contains(&place.item.id))
        {
            let words = format!("{} {} m", range.label, common::number::round(range.radius));
            let galley = self.painter.layout_no_wrap(
                words,
                FontId::proportional(theme::small().size * self.lens.pen),
                colour,
            );
            let rect = Align2::CENTER_TOP.anchor_size(at, galley.size());
            self.painter.rect_filled(
                rect.expand2(Vec2::new(4.0, 1.0)),
                theme::RADIUS,
                theme::OVERLAY_EDGE,
            );
            self.painter.galley(rect.min, galley, colour);
        }
    }

    fn travel(&self, place: &Place) {
        if let (Kind::Lift(_), Some(by)) = (&place.item.kind, self.space.travel_of(&place.item)) {
            self.line(
                [place.middle(), place.middle() + by].into_iter(),
                Stroke::new(1.5, theme::OVERLAY),
                theme::OVERLAY_EDGE,
            );
            if let Some(end) = self.lens.project(place.middle() + by) {
                self.painter.circle(
                    end,
                    3.5,
                    theme::OVERLAY,
                    Stroke::new(1.0, theme::OVERLAY_EDGE),
                );
            }
        }
    }

    fn on_sand(&self, point: Vec3) -> Vec3 {
        point.with_y(self.space.terrain.height(point.x, point.z))
    }

    /// The points that things snap to, round one that is being moved.
    pub fn grid(&self, foot: Vec3, step: f32) {
        const REACH: i8 = 8;
        if step < 5.0 * self.lens.metres_per_point(foot).abs() {
            return;
        }
        let is_on_sand = (self.on_sand(foot).y - foot.y).abs() < 0.05;
        let centre = foot
            .map(|along| common::number::snap(along, step))
            .with_y(foot.y);
        for offset in (-REACH..=REACH)
            .flat_map(|x| (-REACH..=REACH).map(move |z| vec3(x.into(), 0.0, z.into())))
        {
            let (point, strength) = (
                centre + offset * step,
                1.0 - offset.length() / f32::from(REACH),
            );
            if let Some(at) = self
                .lens
                .project(if is_on_sand {
                    self.on_sand(point)
                } else {
                    point
                })
                .filter(|_| strength > 0.0)
            {
                self.painter.circle_filled(
                    at,
                    1.3 * self.weight(),
                    theme::OVERLAY_EDGE.gamma_multiply(strength),
                );
            }
        }
    }

    pub fn selection_box(&self, rect: Rect) {
        self.painter.rect(
            rect,
            0.0,
            theme::SELECTED.gamma_multiply(0.15),
            Stroke::new(1.0, theme::OVERLAY_EDGE),
            StrokeKind::Inside,
        );
    }

    /// Words beside the pointer.
    pub fn caption(&self, pointer: Pos2, text: String) {
        let galley = self
            .painter
            .layout(text, theme::body(), theme::OVERLAY, 280.0);
        let size = galley.size() + Vec2::new(12.0, 6.0);
        let corner = (pointer + Vec2::splat(16.0)).min(self.lens.rect.max - size);
        self.painter.rect_filled(
            Rect::from_min_size(corner, size),
            theme::RADIUS,
            theme::OVERLAY_EDGE,
        );
        self.painter
            .galley(corner + Vec2::new(6.0, 3.0), galley, theme::OVERLAY);
    }

    /// Which way north is.
    pub fn compass(&self) {
        let centre = self.lens.rect.right_top() + Vec2::new(-26.0, 26.0);
        let (right, ahead) = (
            self.lens.rotation * Vec3::X,
            Vec3::Y.cross(self.lens.rotation * Vec3::X),
        );
        let north = Vec2::new(-right.z, ahead.z).normalized();
        self.painter
            .circle_filled(centre, 17.0, theme::OVERLAY_EDGE.gamma_multiply(0.7));
        let needle = vec![
            centre + north * 3.0,
            centre - north * 11.0 + north.rot90() * 4.0,
            centre - north * 11.0 - north.rot90() * 4.0,
        ];
        self.painter
            .add(Shape::convex_polygon(needle, theme::OVERLAY, Stroke::NONE));
        self.painter.text(
            centre + north * 9.5,
            Align2::CENTER_CENTER,
            "N",
            theme::small(),
            theme::OVERLAY,
        );
    }
}
