//! The book itself: its cover, its two open pages, and the tabs down its edge.

use egui::{Align2, Color32, Mesh, Painter, Rect, Shadow, Ui, pos2, vec2};
use widgets::thumb::{self, Button, Device, GAP, SMALL, TARGET, icon, ink};

use crate::{
    Preferences,
    sketch::{self, CLOTH},
};

common::choices! {
    pub enum Tab {
        Journal = "Journal",
        Me = "Me",
        Places = "Places",
        Papyrus = "Papyrus",
        Notes = "Notes",
    }
}

const WIDEST: f32 = 1400.0;
const TAB_WIDTH: f32 = 116.0;
/// How far the cover stands out round the pages, and the pages round what is on them.
const BOARD: f32 = 10.0;
const MARGIN: f32 = 22.0;
/// In seconds.
const OPENING: f64 = 0.15;
const TURNING: f64 = 0.3;

pub struct Book {
    pub tab: Tab,
    opened_at: Option<f64>,
    /// When a page began to turn, and whether forwards.
    turned: Option<(f64, bool)>,
}

pub struct Spread {
    pages: [Rect; 2],
    tabs: Rect,
    is_tapped_beside: bool,
    is_still: bool,
}

impl Default for Book {
    fn default() -> Self {
        Self::at(Tab::Places)
    }
}

impl Spread {
    pub fn sides(&self, ui: &mut Ui, tab: Tab) -> [Ui; 2] {
        [0, 1].map(|side| {
            let name = format!("{tab:?} {side}");
            thumb::within(ui, &name, self.pages[side].shrink(MARGIN))
        })
    }
}

impl Book {
    pub fn at(tab: Tab) -> Self {
        Self {
            tab,
            opened_at: None,
            turned: None,
        }
    }

    pub fn paint(&mut self, ui: &mut Ui, preferences: &Preferences) -> Spread {
        let now = ui.input(|input| input.time);
        if !preferences.reduced_motion {
            let age = now - *self.opened_at.get_or_insert(now);
            ui.set_opacity((0.3 + age / OPENING).min(1.0) as f32);
        }
        let beside = thumb::cover(ui, 0.7);
        let safe = thumb::safe(ui.ctx());
        let whole = Rect::from_center_size(safe.center(), safe.size().min(vec2(WIDEST, 760.0)));
        let (tabs, open) = match preferences.left_handed {
            true => whole.split_left_right_at_x(whole.left() + TAB_WIDTH),
            false => {
                let (open, tabs) = whole.split_left_right_at_x(whole.right() - TAB_WIDTH);
                (tabs, open)
            }
        };
        let (painter, open) = (ui.painter(), open.shrink2(vec2(0.0, 4.0)));
        let cover = open.expand2(vec2(BOARD + 8.0, BOARD));
        let shadow = Shadow {
            offset: [0, 8],
            blur: 36,
            spread: 4,
            color: Color32::from_black_alpha(150),
        };
        painter.add(shadow.as_shape(cover, 14));
        painter.rect_filled(cover, 14.0, CLOTH);
        for (under, tone) in [(8.0, 0.55), (5.5, 0.85), (3.0, 0.7)] {
            let edges = open.expand2(vec2(under, -under / 3.0));
            painter.rect_filled(edges, 4.0, CLOTH.lerp_to_gamma(ink::PAPER, tone));
        }
        let pages: [Rect; 2] = open.split_left_right_at_fraction(0.5).into();
        for (page, side) in pages.into_iter().zip([-1.0, 1.0]) {
            ink::squared(painter, page);
            fold(painter, open, side);
        }
        if self.tab == Tab::Journal {
            sketch::tea_ring(painter, pages[1].right_bottom() - vec2(130.0, 120.0));
        }
        for stitch in [0.14, 0.42, 0.7] {
            let ends = [stitch, stitch + 0.16].map(|down| open.lerp_inside(vec2(0.5, down)));
            painter.line_segment(ends, (2.0, ink::CARD));
        }
        let tapped = beside.interact_pointer_pos().filter(|_| beside.clicked());
        Spread {
            pages,
            tabs,
            is_tapped_beside: tapped.is_some_and(|at| !cover.union(tabs).contains(at)),
            is_still: preferences.reduced_motion,
        }
    }

    /// After the pages. Says whether the book is to be put away.
    pub fn tabs_ui(&mut self, ui: &Ui, spread: &Spread) -> bool {
        let (now, was) = (ui.input(|input| input.time), self.tab);
        let step = thumb::pressed(ui, Button::RightShoulder) as usize
            + (Tab::ALL.len() - 1) * thumb::pressed(ui, Button::LeftShoulder) as usize;
        self.tab = Tab::ALL[(was as usize + step) % Tab::ALL.len()];
        let height = TARGET + 8.0;
        let place =
            |top: f32| Rect::from_min_size(pos2(spread.tabs.left(), top), vec2(TAB_WIDTH, height));
        let is_on_left = spread.tabs.left() < spread.pages[0].left();

        let strap = place(spread.tabs.top() + 4.0);
        flap(
            ui,
            strap,
            is_on_left,
            sketch::SHADE,
            [icon::X, "Close"],
            false,
        );
        let mut is_put_away = thumb::target(ui, strap, "notebook:close").clicked();
        let tab_place = |tab: Tab| {
            place(strap.bottom() + 2.0 * GAP + (height + GAP + 2.0) * f32::from(tab as u8))
        };
        for &tab in Tab::ALL {
            let rect = tab_place(tab);
            let (icon, tint) = [
                (icon::PENCIL_LINE, sketch::SAND),
                (icon::SMILEY, sketch::RIVER),
                (icon::MAP_TRIFOLD, sketch::LEAF),
                (icon::SCROLL, sketch::GOLD),
                (icon::SLIDERS_HORIZONTAL, sketch::SHADE),
            ][tab as usize];
            flap(ui, rect, is_on_left, tint, [icon, tab.label()], tab == was);
            let response = thumb::target(ui, rect, format!("tab:{tab:?}"));
            if response.clicked() {
                self.tab = tab;
            }
            if tab == self.tab {
                thumb::mark_first(&response);
                let is_at_once =
                    thumb::is_marked(&response) || thumb::pad(ui).device != Device::Pad;
                let is_back = thumb::pressed(ui, Button::B);
                is_put_away |= is_back && is_at_once;
                if is_back || tab != was {
                    thumb::mark(&response);
                }
            }
        }
        if thumb::pad(ui).device == Device::Pad {
            let count = Tab::ALL.len();
            for (name, by) in [("LB", count - 1), ("RB", 1)] {
                let rect = tab_place(Tab::ALL[(was as usize + by) % count]);
                let at = if is_on_left {
                    rect.right_top()
                } else {
                    rect.left_top()
                };
                ink::cap(
                    ui.painter(),
                    at + vec2(0.0, 16.0),
                    Align2::CENTER_CENTER,
                    name,
                    ink::FAINT,
                );
            }
        }
        if self.tab != was && !spread.is_still {
            self.turned = Some((now, self.tab > was));
        }
        self.turned.take_if(|(since, _)| now - *since > TURNING);
        if let Some((since, is_forward)) = self.turned {
            turning_page(
                ui.painter(),
                spread,
                ((now - since) / TURNING) as f32,
                is_forward,
            );
        }
        is_put_away || spread.is_tapped_beside
    }
}

/// An index tab. The open one is of a piece with its page.
fn flap(
    ui: &Ui,
    rect: Rect,
    is_on_left: bool,
    tint: Color32,
    [icon, word]: [&str; 2],
    is_open: bool,
) {
    let (painter, [near, far]) = (ui.painter(), if is_on_left { [12, 0] } else { [0, 12] });
    let corners = egui::CornerRadius {
        nw: near,
        sw: near,
        ne: far,
        se: far,
    };
    let root = if is_on_left {
        rect.right()
    } else {
        rect.left()
    };
    let fill = if is_open {
        ink::PAPER
    } else {
        sketch::thinned(tint, 0.6).lerp_to_gamma(CLOTH, 0.16)
    };
    painter.rect_filled(
        rect.translate(vec2(0.0, 3.0)),
        corners,
        Color32::from_black_alpha(90),
    );
    painter.rect_filled(rect, corners, fill);
    painter.vline(
        root,
        rect.y_range(),
        (
            3.0,
            if is_open {
                fill
            } else {
                CLOTH.lerp_to_gamma(fill, 0.5)
            },
        ),
    );
    ink::icon(
        painter,
        rect.center() - vec2(0.0, 19.0),
        icon,
        38.0,
        ink::PENCIL,
    );
    let below = rect.shrink(6.0).with_min_y(rect.center().y);
    let word = ink::write(painter, below, Align2::CENTER_TOP, word, SMALL, ink::PENCIL);
    if is_open {
        ink::line(
            painter,
            word.left_bottom(),
            word.right_bottom(),
            (2.4, ink::PENCIL),
        );
    }
}

/// The shade where a page curves down into the spine.
fn fold(painter: &Painter, open: Rect, side: f32) {
    let mut mesh = Mesh::default();
    for (step, (out, depth)) in (0..).zip([(0.0, 150), (5.0, 84), (18.0, 36), (60.0, 0)]) {
        for y in [open.top(), open.bottom()] {
            mesh.colored_vertex(
                pos2(open.center().x + side * out, y),
                Color32::from_black_alpha(depth),
            );
        }
        if step > 0 {
            mesh.add_triangle(2 * step - 2, 2 * step - 1, 2 * step);
            mesh.add_triangle(2 * step - 1, 2 * step, 2 * step + 1);
        }
    }
    painter.add(mesh);
}

fn turning_page(painter: &Painter, spread: &Spread, share: f32, is_forward: bool) {
    let page = spread.pages[1];
    let way = egui::Vec2::angled(share * std::f32::consts::PI);
    let edge = page.left() + page.width() * way.x * if is_forward { 1.0 } else { -1.0 };
    let corners = vec![
        page.left_top(),
        pos2(edge, page.top() - 24.0 * way.y),
        pos2(edge, page.bottom() + 24.0 * way.y),
        page.left_bottom(),
    ];
    let tone = ink::PAPER.lerp_to_gamma(sketch::SHADE, 0.6 * way.y);
    painter.add(egui::Shape::convex_polygon(
        corners,
        tone,
        (1.0, ink::FAINT),
    ));
}
