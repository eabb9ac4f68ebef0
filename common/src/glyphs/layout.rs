//! Lays a writing out in rows or columns, as large as its panel allows.

use glam::{Vec2, Vec2Swizzles, vec2};

use super::{Group, Pigment, Sign, Surround, Writing};

/// In squares: between one square and the next, and from one ruled line to the next.
const GAP: f32 = 0.13;
const PITCH: f32 = 1.32;
/// How much signs shrink inside a cartouche or a serekh.
const SURROUNDED: f32 = 0.76;
/// The side of a square of a text that repeats, in metres, and the most squares that it may have.
const REPEATED_SQUARE: f32 = 0.24;
const MOST_REPEATED: f32 = 1200.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Flow {
    pub columns: bool,
    /// Every sign is then turned to face right.
    pub from_right: bool,
    /// With lines between the rows or columns.
    pub ruled: bool,
}

/// Measured from the panel's top left, in the units of its size.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Page {
    pub marks: Vec<Mark>,
    /// The side of a square.
    pub square: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    pub figure: Figure,
    pub middle: Vec2,
    pub size: Vec2,
    /// The side of the square that it would fill.
    pub scale: f32,
    pub faces_right: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Figure {
    Sign(&'static Sign),
    /// A line round a box with corners of this radius. Round a box with no width, it is straight.
    Frame {
        radius: f32,
    },
}

impl Mark {
    /// The width of a frame's line, in squares.
    pub const LINE: f32 = 0.045;

    pub fn pigment(&self) -> Pigment {
        match self.figure {
            Figure::Sign(sign) => sign.pigment,
            Figure::Frame { radius: 0.0 } => Pigment::Blue,
            Figure::Frame { .. } => Pigment::Red,
        }
    }

    fn frame(middle: Vec2, size: Vec2, radius: f32) -> Self {
        Self {
            figure: Figure::Frame { radius },
            middle,
            size,
            scale: 1.0,
            faces_right: false,
        }
    }

    /// Enlarged about the origin, and then moved.
    pub fn placed(mut self, at: Vec2, scale: f32) -> Self {
        self.middle = at + self.middle * scale;
        self.size *= scale;
        self.scale *= scale;
        if let Figure::Frame { radius } = &mut self.figure {
            *radius *= scale;
        }
        self
    }
}

/// Marks round their own middle, in squares, and how much of a line they take.
#[derive(Clone)]
struct Block {
    marks: Vec<Mark>,
    length: f32,
}

impl Flow {
    /// From along and across a line to right and down, or back.
    fn turn(self, way: Vec2) -> Vec2 {
        if self.columns { way.yx() } else { way }
    }

    fn blocks(self, groups: &[Group]) -> Vec<Block> {
        let (mut blocks, mut loose) = (Vec::new(), Vec::new());
        for group in groups {
            match group.surround {
                None => loose.extend_from_slice(&group.squares),
                Some(surround) => {
                    blocks.extend(self.squares(&std::mem::take(&mut loose)));
                    blocks.push(self.surrounded(self.squares(&group.squares), surround));
                }
            }
        }
        blocks.extend(self.squares(&loose));
        blocks
    }

    /// In a column, narrow squares stand side by side.
    fn squares(self, squares: &[super::Square]) -> Vec<Block> {
        let (mut blocks, mut last_width) = (Vec::<Block>::new(), 1.0);
        for square in squares {
            let (signs, size) = square.arranged(!self.columns);
            let marks = signs.into_iter().map(|(sign, middle, scale)| Mark {
                figure: Figure::Sign(sign),
                middle,
                size: sign.drawing.size * scale,
                scale,
                faces_right: false,
            });
            let both = last_width + GAP + size.x;
            if let Some(last) = blocks.last_mut().filter(|_| self.columns && both < 1.12) {
                (last.marks.iter_mut()).for_each(|mark| mark.middle.x -= (GAP + size.x) / 2.0);
                let beside = vec2((last_width + GAP) / 2.0, 0.0);
                last.marks
                    .extend(marks.map(|mark| mark.placed(beside, 1.0)));
                (last.length, last_width) = (last.length.max(size.y), both);
            } else {
                let (marks, length) = (marks.collect(), self.turn(size).x);
                blocks.push(Block { marks, length });
                last_width = size.x;
            }
        }
        blocks
    }

    fn surrounded(self, inside: Vec<Block>, surround: Surround) -> Block {
        let name = span(&inside).max(0.5) * SURROUNDED;
        let (margin, foot) = match surround {
            Surround::Cartouche => (0.28, 0.035),
            Surround::Serekh => (0.14, 0.5),
        };
        let (ring, across) = (name + 2.0 * margin, 1.04);
        let length = ring + foot;
        let frame = |along: f32, size: Vec2, radius: f32| {
            Mark::frame(self.turn(vec2(along, 0.0)), self.turn(size), radius)
        };
        let start = self.turn(vec2(margin - length / 2.0, 0.0));
        let mut marks: Vec<_> = (self.strung(&inside, GAP))
            .map(|mark| mark.placed(start, SURROUNDED))
            .collect();
        match surround {
            Surround::Cartouche => marks.extend([
                frame(-foot / 2.0, vec2(ring, across), 0.46),
                frame(length / 2.0, vec2(0.0, across), 0.01),
            ]),
            Surround::Serekh => {
                marks.push(frame(0.0, vec2(length, across), 0.01));
                marks.push(frame(length / 2.0 - foot, vec2(0.0, across), 0.01));
                // The panelled front of the palace.
                marks.extend([-0.34, -0.17, 0.0, 0.17, 0.34].map(|side| {
                    frame(length / 2.0 - 0.19, vec2(0.38, 0.0), 0.01)
                        .placed(self.turn(vec2(0.0, side)), 1.0)
                }));
            }
        }
        Block { marks, length }
    }

    /// One after another along a line, from the origin.
    fn strung(self, blocks: &[Block], gap: f32) -> impl Iterator<Item = Mark> {
        let mut along = 0.0;
        blocks.iter().flat_map(move |block| {
            let at = self.turn(vec2(along + block.length / 2.0, 0.0));
            along += block.length + gap;
            block.marks.iter().map(move |mark| mark.placed(at, 1.0))
        })
    }
}

fn span(blocks: &[Block]) -> f32 {
    blocks.iter().map(|block| block.length + GAP).sum::<f32>() - GAP
}

/// None if a block is longer than a line.
fn wrapped(blocks: &[Block], length: f32) -> Option<Vec<&[Block]>> {
    let (mut lines, mut rest) = (Vec::new(), blocks);
    while !rest.is_empty() {
        let mut used = -GAP;
        let fits = |block: &&Block| {
            used += GAP + block.length;
            used <= length
        };
        let line;
        (line, rest) = rest.split_at(rest.iter().take_while(fits).count());
        lines.push(Some(line).filter(|line| !line.is_empty())?);
    }
    Some(lines)
}

/// The value nearest to `bad` that still suits.
fn limit(mut good: f32, mut bad: f32, suits: impl Fn(f32) -> bool) -> f32 {
    for _ in 0..24 {
        let middle = (good + bad) / 2.0;
        *if suits(middle) { &mut good } else { &mut bad } = middle;
    }
    good
}

impl Writing {
    pub fn fitted(&self, size: Vec2, flow: Flow) -> Page {
        if self.groups.is_empty() || !(size.is_finite() && size.min_element() > 0.0) {
            return Page::default();
        }
        let once = flow.blocks(&self.groups);
        let room = flow.turn(size);
        let line = |square: f32| room.x / square - GAP;
        let pitch = if flow.ruled { PITCH } else { 1.0 + 1.5 * GAP };
        let most_lines = |square: f32| ((room.y / square - Mark::LINE) / pitch) as usize;
        let mut blocks = once.clone();
        if self.repeats {
            let square = REPEATED_SQUARE.max((size.element_product() / MOST_REPEATED).sqrt());
            let lines = most_lines(square).max(1) as f32;
            let wanted = (lines * (room.x * lines * pitch / room.y - 1.0)).min(MOST_REPEATED);
            let (mut length, mut more) = (span(&once), once.iter().cycle());
            while let Some(block) = more.next().filter(|_| length < wanted) {
                length += block.length + GAP;
                blocks.push(block.clone());
            }
        }
        let fit_in = |length, most| wrapped(&blocks, length).is_some_and(|all| all.len() <= most);
        let square = limit(0.0, room.y, |square| {
            fit_in(line(square), most_lines(square))
        });
        let count = wrapped(&blocks, line(square)).map_or(0, |lines| lines.len());
        // The lines share the text evenly, so that the last is not left short.
        let even = limit(line(square), 0.0, |length| fit_in(length, count));
        let pitch = ((room.y / square - Mark::LINE) / count as f32).min(1.25 * pitch);
        let first = (room.y / square - pitch * count as f32) / 2.0;
        let mut marks = Vec::new();
        for (index, blocks) in wrapped(&blocks, even).into_iter().flatten().enumerate() {
            let (spare, gaps) = (line(square) - span(blocks), blocks.len() as f32 - 1.0);
            let extra = (spare / gaps.max(1.0)).min(2.6 * GAP);
            let start = (GAP + spare - extra * gaps) / 2.0;
            let at = flow.turn(vec2(start, first + pitch * (index as f32 + 0.5)));
            marks.extend((flow.strung(blocks, GAP + extra)).map(|mark| mark.placed(at, 1.0)));
        }
        marks.extend((0..=count).filter(|_| flow.ruled).map(|index| {
            let middle = vec2(room.x / square / 2.0, first + pitch * index as f32);
            Mark::frame(flow.turn(middle), flow.turn(vec2(line(square), 0.0)), 0.0)
        }));
        for mark in &mut marks {
            *mark = mark.placed(Vec2::ZERO, square);
            if flow.from_right {
                (mark.middle.x, mark.faces_right) = (size.x - mark.middle.x, true);
            }
        }
        Page { marks, square }
    }
}
