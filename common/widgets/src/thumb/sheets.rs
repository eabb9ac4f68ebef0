//! What widgets are put in: a part of the screen, a list that scrolls, a sheet over everything.

use egui::{
    Align2, Area, Id, Order, Rect, ScrollArea, Ui, UiBuilder, Vec2,
    scroll_area::{ScrollBarVisibility, ScrollSource},
    vec2,
};

use super::{BODY, Button, Device, GAP, HEADING, Key, TARGET, cover, icon, ink, safe};
use crate::probe;

const MARGIN: f32 = 20.0;
/// The room beside a list for the line that shows how far down it is.
const GUTTER: f32 = 14.0;

/// A `Ui` that fills `rect` from the top down.
pub fn within(ui: &mut Ui, name: &str, rect: Rect) -> Ui {
    let downwards = egui::Layout::top_down(egui::Align::LEFT);
    let builder = UiBuilder::new().id_salt(name).max_rect(rect);
    let mut inner = ui.new_child(builder.layout(downwards));
    inner.spacing_mut().item_spacing = Vec2::splat(GAP);
    inner
}

fn paragraph(ui: &mut Ui, text: &str, size: f32) -> Rect {
    let words = ink::written(ui.painter(), text, size, ui.available_width());
    let rect = ui.allocate_space(words.size()).1;
    ui.painter().galley(rect.min, words, ink::PENCIL);
    rect
}

/// A paragraph.
pub fn label(ui: &mut Ui, text: &str) -> Rect {
    paragraph(ui, text, BODY)
}

pub fn heading(ui: &mut Ui, text: &str) {
    let rect = paragraph(ui, text, HEADING);
    ink::line(
        ui.painter(),
        rect.left_bottom(),
        rect.right_bottom(),
        (2.0, ink::PENCIL),
    );
}

/// The rest of `ui`, scrolled by a finger, the wheel, the right stick, or the mark as it moves.
/// The probe names its window `NAME:scroll`.
pub fn scroll<R>(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let pushed = super::pad(ui).right.y * 900.0 * ui.input(|input| input.stable_dt).min(0.1);
    let shown = ScrollArea::vertical()
        .id_salt(name)
        .auto_shrink([false, true])
        .scroll_source(ScrollSource::ALL)
        .scroll_bar_visibility(ScrollBarVisibility::AlwaysHidden)
        .show(ui, |ui| {
            ui.set_width(ui.available_width() - GUTTER);
            if pushed != 0.0 {
                ui.scroll_with_delta_animation(
                    vec2(0.0, -pushed),
                    egui::style::ScrollAnimation::none(),
                );
            }
            contents(ui)
        });
    let (window, whole) = (shown.inner_rect, shown.content_size.y);
    probe::mark(ui, format!("{name}:scroll"), window);
    if whole > window.height() + 1.0 {
        let at = |y: f32| window.right_top() + vec2(-4.0, y / whole * window.height());
        let top = shown.state.offset.y;
        (ui.painter()).line_segment([at(0.0), at(whole)], (1.0, ink::FAINT));
        ink::line(
            ui.painter(),
            at(top),
            at(top + window.height()),
            (5.0, ink::FAINT),
        );
    }
    shown.inner
}

/// A [`scroll`] of writing alone. If it is long it takes the mark, and up and down scroll it.
pub fn reading(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    let room = ui.available_rect_before_wrap();
    scroll(ui, name, |ui| {
        contents(ui);
        let whole = ui.min_rect();
        if whole.height() <= room.height() + 1.0 {
            return;
        }
        if super::is_marked(&super::mark::reading_target(ui, room, name)) {
            let ways = [
                (Button::Up, whole.top() < room.top() - 1.0, 150.0),
                (Button::Down, whole.bottom() > room.bottom() + 1.0, -150.0),
            ];
            for (button, has_more, by) in ways {
                if has_more && super::pressed(ui, button) {
                    ui.scroll_with_delta_animation(
                        vec2(0.0, by),
                        egui::style::ScrollAnimation::none(),
                    );
                }
            }
            if matches!(super::pad(ui).device, Device::Keys | Device::Pad) {
                let edge = room.shrink2(vec2(GUTTER - 3.0, 2.0));
                ink::line(
                    ui.painter(),
                    edge.right_top(),
                    edge.right_bottom(),
                    (4.0, ink::RED),
                );
            }
        }
    });
}

pub struct Sheet<R> {
    pub inner: R,
    /// By its cross, which is named `NAME:close`, by B, or by a tap beside it.
    pub is_dismissed: bool,
}

/// A layer over everything drawn so far, the size of the screen.
pub fn over<R>(ui: &Ui, name: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let whole = ui.ctx().viewport_rect();
    let area = Area::new(Id::new(name))
        .order(Order::Foreground)
        .fade_in(false);
    let area = area
        .fixed_pos(whole.min)
        .constrain(false)
        .default_size(whole.size());
    let shown = area.sense(egui::Sense::hover()).show(ui.ctx(), |ui| {
        ui.set_clip_rect(whole);
        ui.expand_to_include_rect(whole);
        contents(ui)
    });
    shown.inner
}

/// A page in the middle of the screen, as tall as its contents. Nothing under it can be reached.
pub fn sheet<R>(
    ui: &Ui,
    name: &str,
    title: &str,
    width: f32,
    contents: impl FnOnce(&mut Ui) -> R,
) -> Sheet<R> {
    over(ui, name, |ui| {
        let (safe, id) = (safe(ui.ctx()), Id::new((name, "height")));
        let beside = cover(ui, 0.5);
        let height = ui.data(|data| data.get_temp(id)).unwrap_or(safe.height());
        let page = Rect::from_center_size(safe.center(), vec2(width.min(safe.width()), height));
        ink::paper(ui.painter(), page);
        let inside = page.shrink(MARGIN);
        let (top, below) = inside.split_top_bottom_at_y(inside.top() + TARGET);
        let (words, cross) = top.split_left_right_at_x(top.right() - TARGET);
        let words = words.with_max_x(words.right() - GAP);
        let words = ink::write(
            ui.painter(),
            words,
            Align2::LEFT_CENTER,
            title,
            HEADING,
            ink::PENCIL,
        );
        ink::line(
            ui.painter(),
            words.left_bottom(),
            words.right_bottom(),
            (2.0, ink::PENCIL),
        );

        let room = safe.height() - 2.0 * MARGIN - TARGET - GAP;
        let body = Rect::from_min_size(below.min + vec2(0.0, GAP), vec2(below.width(), room));
        let mut body = within(ui, "body", body);
        let inner = contents(&mut body);
        let needed = safe.height() - room + body.min_rect().height().min(room);
        ui.data_mut(|data| data.insert_temp(id, needed));
        let close = Key::new(icon::X, "")
            .on(Button::B)
            .at(ui, cross, format!("{name}:close"));
        let tapped = beside.interact_pointer_pos().filter(|_| beside.clicked());
        Sheet {
            inner,
            is_dismissed: close.clicked() || tapped.is_some_and(|at| !page.contains(at)),
        }
    })
}
