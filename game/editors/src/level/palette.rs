//! Every kind of item, a page at a time. Tiles are named `palette:KEY`.

use common::level::{Kind, kind::Page};
use desk::level::Thumbnails;
use egui::{Align2, Color32, Pos2, Rect, Ui, Vec2, pos2, vec2};
use shapes::Models;
use widgets::{
    icons,
    thumb::{self, Key, SMALL, ink},
};

use crate::lists;

const COLUMNS: usize = 6;
const TILE_HEIGHT: f32 = 205.0;
const PICTURE: f32 = 128.0;

#[derive(Default)]
pub struct Palette {
    is_open: bool,
    page: usize,
    thumbnails: Thumbnails,
}

impl Palette {
    pub fn open(&mut self) {
        self.is_open = true;
    }

    /// Returns what was picked, which closes it.
    pub fn show(&mut self, ui: &Ui, models: &Models) -> Option<Kind> {
        if !self.is_open {
            return None;
        }
        let sheet = thumb::sheet(ui, "palette", "Add", 1260.0, |ui| {
            lists::tabs(
                ui,
                &Vec::from_iter(Page::ALL.iter().map(|page| page.label())),
                &mut self.page,
            );
            let kinds = on_page(Page::ALL[self.page]);
            self.thumbnails
                .draw_missing(ui.ctx(), models, &kinds, 2 * PICTURE as usize);
            thumb::scroll(ui, "palette", |ui| {
                // Every page takes the same room, so that the tabs stay under the thumb.
                let cells = lists::cells(ui, kinds.len().max(2 * COLUMNS), COLUMNS, TILE_HEIGHT);
                let tiles = kinds.into_iter().zip(cells).enumerate();
                let pressed = tiles
                    .filter(|(index, (kind, rect))| self.tile_ui(ui, kind, *rect, *index == 0));
                pressed.last().map(|(_, (kind, _))| kind)
            })
        });
        self.is_open = sheet.inner.is_none() && !sheet.is_dismissed;
        sheet.inner
    }

    fn tile_ui(&self, ui: &Ui, kind: &Kind, rect: Rect, is_first: bool) -> bool {
        let (about, painter) = (kind.about(), ui.painter());
        let response = Key::new("", "").at(ui, rect, format_args!("palette:{}", about.key));
        if is_first {
            thumb::mark_first(&response);
        }
        let picture = Align2::CENTER_TOP
            .anchor_size(rect.center_top() + vec2(0.0, 6.0), Vec2::splat(PICTURE));
        match self.thumbnails.of(kind) {
            Some(texture) => {
                let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
                painter.image(texture.id(), picture, whole, Color32::WHITE);
            }
            None => ink::icon(
                painter,
                picture.center(),
                icons::of_kind(kind),
                76.0,
                ink::PENCIL,
            ),
        }
        ink::centred(
            painter,
            rect.shrink(4.0).with_min_y(picture.bottom()),
            about.label,
            SMALL,
        );
        response.clicked()
    }
}

pub fn on_page(page: Page) -> Vec<Kind> {
    let mut kinds = Kind::offered();
    kinds.retain(|kind| kind.about().page == page);
    kinds
}
