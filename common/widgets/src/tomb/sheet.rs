//! Where everything lies on the sheet: from above for a branching tomb, in section for an axis.

use std::collections::BTreeMap;

use common::{
    id::Id,
    tomb::{Cell, Passage, Role, Room, SIDES, Site, Survey, Way},
};
use egui::{Pos2, Rect, Vec2, pos2, vec2};

/// From the middle of one square to the next.
pub const PITCH: Vec2 = vec2(176.0, 144.0);
/// One level of depth, in section.
pub const LEVEL: f32 = 26.0;
pub const WALL: f32 = 3.5;
pub const TOKEN_RADIUS: f32 = 11.0;
pub const PASSAGE_WIDTH: f32 = 26.0;
/// The height of a passage, in section.
pub const HEADROOM: f32 = 36.0;
/// A longer section is broken into strips, one under another, as it would be on paper.
const LONGEST_STRIP: usize = 6;
/// Between the lowest floor of one strip and the highest of the next.
const STRIP_GAP: f32 = 200.0;
const ANNEX: Vec2 = vec2(58.0, 30.0);

pub struct Chamber<'a> {
    pub room: &'a Room,
    pub rect: Rect,
}

pub struct Link<'a> {
    pub way: &'a Way,
    /// Where it leaves its first room and meets its second: on the centre line from above, and on
    /// the floor in section.
    pub ends: [Pos2; 2],
    /// The hollows cut for it. There are none for a drop, or between rooms that are not neighbours.
    pub air: Vec<Rect>,
    /// The middle of its door.
    pub door: Pos2,
}

pub struct Sheet<'a> {
    pub survey: Survey<'a>,
    pub is_section: bool,
    /// Lofts and crypts come last, since they are drawn over their rooms.
    pub chambers: Vec<Chamber<'a>>,
    pub links: Vec<Link<'a>>,
    /// The middles of things and switches.
    pub tokens: BTreeMap<Id, Pos2>,
    /// How far each room is moved by the breaking of a section into strips.
    shifts: Vec<Vec2>,
}

impl<'a> Sheet<'a> {
    pub fn of(survey: Survey<'a>) -> Self {
        let tomb = survey.tomb;
        let shifts = if tomb.is_axis() {
            strips(&survey)
        } else {
            Vec::new()
        };
        let mut sheet = Self {
            survey,
            shifts,
            is_section: tomb.is_axis(),
            chambers: Vec::new(),
            links: Vec::new(),
            tokens: BTreeMap::new(),
        };
        for room in sheet.survey.rooms.clone() {
            let rect = sheet.rect_for(room);
            sheet.chambers.push(Chamber { room, rect });
            sheet.lay_tokens(room, rect);
        }
        sheet.links = tomb
            .ways
            .values()
            .filter_map(|way| sheet.link_for(way))
            .collect();
        sheet
            .links
            .sort_by_key(|link| sheet.survey.spot(link.way.to).map(|spot| spot.index));
        sheet
    }

    pub fn rect_of(&self, room: Id) -> Option<Rect> {
        Some(self.chambers.get(self.survey.spot(room)?.index)?.rect)
    }

    pub fn link(&self, way: Id) -> Option<&Link<'a>> {
        self.links.iter().find(|link| link.way.id == way)
    }

    /// What any part takes up.
    pub fn bounds_of(&self, id: Id) -> Option<Rect> {
        let token = self
            .tokens
            .get(&id)
            .map(|&at| Rect::from_center_size(at, Vec2::splat(2.0 * TOKEN_RADIUS)));
        token
            .or_else(|| self.rect_of(id))
            .or_else(|| self.link(id).map(Link::bounds))
    }

    pub fn bounds(&self) -> Rect {
        // Where a strip is broken there are a few words beside it.
        let stubs = self
            .links
            .iter()
            .filter_map(|link| self.continuation(link.way));
        let links = self
            .links
            .iter()
            .map(Link::bounds)
            .chain(stubs.map(|stub| stub.expand2(vec2(12.0, 0.0))));
        self.chambers
            .iter()
            .map(|chamber| chamber.rect)
            .chain(links)
            .fold(Rect::NOTHING, Rect::union)
    }

    pub fn room_at(&self, point: Pos2) -> Option<Id> {
        self.chambers
            .iter()
            .rev()
            .find(|chamber| chamber.rect.expand(WALL).contains(point))
            .map(|chamber| chamber.room.id)
    }

    pub fn way_at(&self, point: Pos2) -> Option<Id> {
        self.links
            .iter()
            .find(|link| link.bounds().expand(2.0 * WALL).contains(point))
            .map(|link| link.way.id)
    }

    pub fn token_at(&self, point: Pos2) -> Option<Id> {
        let near = self
            .tokens
            .iter()
            .map(|(&id, at)| (id, at.distance(point)))
            .filter(|token| token.1 < TOKEN_RADIUS + 2.0);
        near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|token| token.0)
    }

    pub fn part_at(&self, point: Pos2) -> Option<Id> {
        self.token_at(point)
            .or_else(|| self.room_at(point))
            .or_else(|| self.way_at(point))
    }

    /// The square that a room dropped here would go to. In section, that of the nearest room.
    pub fn cell_at(&self, point: Pos2) -> Cell {
        if self.is_section {
            let rooms = self.chambers.iter().take(self.shifts.len()).zip(0..);
            let nearest =
                rooms.min_by_key(|(chamber, _)| chamber.rect.distance_to_pos(point) as u32);
            return Cell::new(nearest.map_or(0, |(_, place)| place), 0);
        }
        let cell = (point.to_vec2() / PITCH).round();
        Cell::new(cell.x as i32, cell.y as i32)
    }

    pub fn middle_of(cell: Cell) -> Pos2 {
        (vec2(cell.x as f32, cell.y as f32) * PITCH).to_pos2()
    }

    fn shift(&self, room: Id) -> Vec2 {
        let index = self
            .survey
            .spot(self.survey.host(room))
            .map(|spot| spot.index);
        index
            .and_then(|index| self.shifts.get(index).copied())
            .unwrap_or_default()
    }

    /// Where a way that runs off the end of its strip comes in on the next.
    pub fn continuation(&self, way: &Way) -> Option<Rect> {
        let foot = self.rect_of(way.to)?.left_bottom();
        let is_broken = way.is_way_in() && self.shift(way.from) != self.shift(way.to);
        is_broken.then(|| Rect::from_two_pos(foot, foot - vec2(24.0, HEADROOM)))
    }

    /// Where he stands in a room.
    pub fn stand(&self, room: Id) -> Pos2 {
        let rect = self.rect_of(room).unwrap_or(Rect::ZERO);
        let is_annex = self.survey.host(room) != room;
        match (is_annex, self.is_section) {
            (true, _) => rect.left_center() + vec2(8.0, 0.0),
            (false, true) => rect.center_bottom() - vec2(8.0, 14.0),
            (false, false) => rect.center(),
        }
    }

    fn rect_for(&self, room: &Room) -> Rect {
        let host = room
            .site
            .host()
            .and_then(|host| self.rect_of(host))
            .unwrap_or(Rect::ZERO);
        let spot = self
            .survey
            .spot(room.id)
            .expect("every room of a survey has a spot");
        let (middle, size) = (Self::middle_of(spot.cell), self.size_of(room.inside.role));
        let centre = match (room.site, self.is_section) {
            (Site::At(_), false) => return Rect::from_center_size(middle, size),
            (Site::At(_), true) => {
                return Rect::from_center_size(
                    pos2(middle.x, spot.depth as f32 * LEVEL - size.y / 2.0) + self.shift(room.id),
                    size,
                );
            }
            (Site::Over(_), false) => host.right_top() + vec2(-4.0, -ANNEX.y / 2.0 + 2.0),
            (Site::Under(_), false) => host.right_bottom() + vec2(-4.0, ANNEX.y / 2.0 - 2.0),
            (Site::Over(_), true) => host.right_top() - ANNEX / 2.0 - vec2(0.0, 2.0 * WALL),
            (Site::Under(_), true) => {
                host.center_bottom() + vec2(ANNEX.x / 2.0 - 10.0, LEVEL + ANNEX.y / 2.0)
            }
        };
        Rect::from_center_size(centre, ANNEX)
    }

    fn size_of(&self, role: Role) -> Vec2 {
        let (length, breadth, height) = match role {
            Role::Corridor => (108.0, 62.0, 56.0),
            Role::Well => (104.0, 78.0, 62.0),
            Role::Antechamber => (112.0, 72.0, 60.0),
            Role::Gallery => (120.0, 68.0, 90.0),
            Role::Entrance => (104.0, 88.0, 56.0),
            Role::Hall => (120.0, 92.0, 78.0),
            Role::Burial => (120.0, 92.0, 80.0),
        };
        vec2(length, if self.is_section { height } else { breadth })
    }

    /// Sets what a room holds in a row, which closes up when it is crowded.
    fn lay_tokens(&mut self, room: &Room, rect: Rect) {
        let tomb = self.survey.tomb;
        let mut things: Vec<_> = tomb.things_in(room.id).collect();
        let mut switches: Vec<_> = tomb.switches_in(room.id).collect();
        things.sort_by_key(|thing| thing.kind);
        switches.sort_by_key(|switch| switch.kind);
        let ids: Vec<Id> = things
            .iter()
            .map(|thing| thing.id)
            .chain(switches.iter().map(|switch| switch.id))
            .collect();
        let y = match room.role() {
            None => rect.center().y,
            Some(_) if self.is_section => rect.bottom() - TOKEN_RADIUS - 3.0,
            Some(_) => rect.center().y + 11.0,
        };
        let (right, room_for) = (
            rect.right() - TOKEN_RADIUS - 6.0,
            rect.width() - 2.0 * TOKEN_RADIUS - 12.0,
        );
        let spacing = (room_for / (ids.len() as f32 - 1.0).max(1.0)).min(2.0 * TOKEN_RADIUS + 5.0);
        self.tokens.extend(
            ids.into_iter()
                .rev()
                .enumerate()
                .map(|(index, id)| (id, pos2(right - index as f32 * spacing, y))),
        );
    }

    fn link_for(&self, way: &'a Way) -> Option<Link<'a>> {
        let (from, to, heading) = (
            self.rect_of(way.from)?,
            self.rect_of(way.to)?,
            self.survey.heading(way)?,
        );
        let to = to.translate(self.shift(way.from) - self.shift(way.to));
        let is_cut = way.kind != Passage::Drop
            && self.survey.host(way.from) == way.from
            && self.survey.host(way.to) == way.to;
        if !is_cut || !SIDES.contains(&heading) || (self.is_section && heading != Cell::X) {
            let ends = [
                from.clamp(to.center()),
                to.shrink(10.0).clamp(from.center()),
            ];
            return Some(Link {
                way,
                ends,
                air: Vec::new(),
                door: ends[0].lerp(ends[1], 0.5),
            });
        }
        if self.is_section {
            let ends = [from.right_bottom(), to.left_bottom()];
            return Some(Link {
                way,
                ends,
                air: section_air(way.kind, ends),
                door: ends[0] + vec2(7.0, -HEADROOM / 2.0),
            });
        }
        let along = vec2(heading.x as f32, heading.y as f32);
        let ends = [
            from.center() + along * from.size() / 2.0,
            to.center() - along * to.size() / 2.0,
        ];
        Some(Link {
            way,
            ends,
            air: vec![plan_air(way.kind, ends)],
            door: ends[0] + along * 7.0,
        })
    }
}

impl Link<'_> {
    pub fn bounds(&self) -> Rect {
        let hollows = self.air.iter().copied().reduce(Rect::union);
        hollows
            .unwrap_or_else(|| Rect::from_center_size(self.door, Vec2::splat(2.0 * TOKEN_RADIUS)))
    }
}

/// How far each room of a section moves, so that strips of even length lie one under another.
fn strips(survey: &Survey) -> Vec<Vec2> {
    let floors: Vec<f32> = survey
        .main_rooms()
        .filter_map(|room| Some(survey.spot(room.id)?.depth as f32 * LEVEL))
        .collect();
    let length = floors
        .len()
        .div_ceil(floors.len().div_ceil(LONGEST_STRIP).max(1))
        .max(1);
    let (mut shifts, mut free_from) = (Vec::new(), 0.0);
    for first in (0..floors.len()).step_by(length) {
        // The way off the end of a strip goes down to the floor of the next room.
        let spanned = || floors[first..].iter().copied().take(length + 1);
        let (highest, lowest) = (
            spanned().fold(f32::MAX, f32::min),
            spanned().fold(f32::MIN, f32::max),
        );
        let shift = vec2(-(first as f32) * PITCH.x, free_from - highest);
        shifts.resize(floors.len().min(first + length), shift);
        free_from += lowest - highest + STRIP_GAP;
    }
    shifts
}

pub fn plan_air(kind: Passage, [from, to]: [Pos2; 2]) -> Rect {
    let width = if kind == Passage::Crawl {
        10.0
    } else {
        PASSAGE_WIDTH
    };
    let across = (to - from).normalized().rot90() * width / 2.0;
    Rect::from_two_pos(from - across, to + across)
}

fn section_air(kind: Passage, [from, to]: [Pos2; 2]) -> Vec<Rect> {
    // A hollow between two fractions of the way's length, from a roof down to a floor.
    let hollow = |start: f32, end: f32, roof: f32, floor: f32| {
        Rect::from_x_y_ranges(from.lerp(to, start).x..=from.lerp(to, end).x, roof..=floor)
    };
    let level = |start, end, floor: f32| hollow(start, end, floor - HEADROOM, floor);
    match kind {
        Passage::Crawl => vec![hollow(0.0, 1.0, from.y - 12.0, from.y)],
        Passage::Stairs => (0..6)
            .map(|step| step as f32)
            .map(|step| level(step / 6.0, (step + 1.0) / 6.0, from.lerp(to, step / 5.0).y))
            .collect(),
        Passage::Water => vec![
            level(0.0, 1.0, from.y),
            hollow(0.2, 0.9, from.y, from.y + 28.0),
        ],
        Passage::Pit => vec![
            level(0.0, 1.0, from.y),
            hollow(0.15, 0.85, from.y - 64.0, from.y + 56.0),
        ],
        Passage::Ladder | Passage::Rope => vec![
            level(0.0, 0.3, from.y),
            hollow(0.3, 0.75, from.y - HEADROOM, to.y),
            level(0.75, 1.0, to.y),
        ],
        Passage::Sand => vec![
            hollow(0.0, 0.8, to.y - HEADROOM, from.y),
            level(0.8, 1.0, to.y),
        ],
        Passage::Doorway | Passage::Drop => vec![level(0.0, 1.0, from.y)],
    }
}
