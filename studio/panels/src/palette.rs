//! Every kind of item, to pick up and place.

use common::{
    level::{Kind, kind::Page},
    settings::{Choice, Form, Settings, Value},
};
use desk::level::Thumbnails;
use egui::{
    Align, Align2, Color32, FontId, Key, Rect, Response, ScrollArea, Sense, Stroke, StrokeKind, Ui,
    WidgetInfo, WidgetType, pos2, text::LayoutJob, vec2,
};
use widgets::{controls, icons, probe::Probed, theme};

const MIN_TILE_WIDTH: f32 = 64.0;
const TILE_GAP: f32 = 4.0;
pub const PICTURE_SIZE: f32 = 48.0;
const LABEL_HEIGHT: f32 = 30.0;

#[derive(Default)]
pub struct Palette {
    /// What the next click in the viewport places. A tile can also be dragged there, as a [`Kind`].
    pub chosen: Option<Kind>,
    /// A kind with no picture shows its icon.
    pub thumbnails: Thumbnails,
    /// Set to put the cursor in the search box.
    pub wants_search: bool,
    query: String,
}

impl Palette {
    pub fn show(&mut self, ui: &mut Ui) {
        let search = controls::search_box(ui, &mut self.query, "Search things");
        if std::mem::take(&mut self.wants_search) {
            self.query.clear();
            search.request_focus();
        }
        let found = search_kinds(&self.query);
        if search.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            self.chosen = found.first().cloned();
            if self.chosen.is_some() {
                self.query.clear();
            }
        }
        if found.is_empty() {
            return controls::empty_hint(
                ui,
                icons::MAGNIFYING_GLASS,
                "Nothing is called that. Try fewer letters.",
            );
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            if !self.query.trim().is_empty() {
                return self.tiles_ui(ui, &found);
            }
            for &page in Page::ALL {
                controls::heading(ui, page.label());
                let on_page: Vec<_> = found
                    .iter()
                    .filter(|kind| kind.about().page == page)
                    .cloned()
                    .collect();
                self.tiles_ui(ui, &on_page);
            }
        });
    }

    fn tiles_ui(&mut self, ui: &mut Ui, kinds: &[Kind]) {
        let columns = ((ui.available_width() + TILE_GAP) / (MIN_TILE_WIDTH + TILE_GAP))
            .floor()
            .max(1.0);
        let width = ((ui.available_width() + TILE_GAP) / columns - TILE_GAP).floor();
        for row in kinds.chunks(columns as usize) {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = TILE_GAP;
                for kind in row {
                    let is_chosen = self.chosen.as_ref() == Some(kind);
                    let tile = self.tile_ui(ui, kind, width, is_chosen);
                    if tile.drag_started() {
                        tile.dnd_set_drag_payload(kind.clone());
                    }
                    if tile.clicked() {
                        self.chosen = (!is_chosen).then(|| kind.clone());
                    }
                }
            });
        }
    }

    fn tile_ui(&self, ui: &mut Ui, kind: &Kind, width: f32, is_chosen: bool) -> Response {
        let about = kind.about();
        let (rect, response) = ui.allocate_exact_size(
            vec2(width, PICTURE_SIZE + LABEL_HEIGHT),
            Sense::click_and_drag(),
        );
        response
            .widget_info(|| WidgetInfo::selected(WidgetType::Button, true, is_chosen, about.label));
        let (fill, edge) = match (is_chosen, response.hovered() || response.has_focus()) {
            (true, _) => (theme::SELECTED_FILL, theme::SELECTED),
            (false, true) => (theme::HOVERED, Color32::TRANSPARENT),
            (false, false) => (theme::RAISED, Color32::TRANSPARENT),
        };
        let painter = ui.painter();
        painter.rect(
            rect,
            theme::RADIUS,
            fill,
            Stroke::new(1.0, edge),
            StrokeKind::Inside,
        );
        let picture = Rect::from_center_size(
            rect.center_top() + vec2(0.0, PICTURE_SIZE / 2.0 + 2.0),
            [PICTURE_SIZE; 2].into(),
        );
        if let Some(thumbnail) = self.thumbnails.of(kind) {
            painter.image(
                thumbnail.id(),
                picture,
                Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
                Color32::WHITE,
            );
        } else {
            painter.text(
                picture.center(),
                Align2::CENTER_CENTER,
                icons::of_kind(kind),
                FontId::proportional(28.0),
                theme::TEXT,
            );
        }
        let mut label =
            LayoutJob::simple(about.label.into(), theme::small(), theme::TEXT, width - 4.0);
        label.halign = Align::Center;
        label.sections[0].format.line_height = Some(12.0);
        let label = painter.layout_job(label);
        let top = rect.bottom() - (LABEL_HEIGHT + label.size().y) / 2.0;
        painter.galley(pos2(rect.center().x, top), label, theme::TEXT);
        response
            .on_hover_text(about.help)
            .probed(ui, format_args!("palette:{}", about.key))
    }
}

/// The kinds that mention every word of `query`, with those it names first. A word such as
/// "mushroom" or "shovel", from the choice that a kind has first, finds it with that choice made.
fn search_kinds(query: &str) -> Vec<Kind> {
    let query = query.trim().to_lowercase();
    let mut found = Kind::offered();
    found.retain_mut(|kind| {
        let about = kind.about();
        let settings = kind.described().iter().map(|setting| setting.label);
        let words: Vec<_> = [about.label, about.key, about.help, about.page.label()]
            .into_iter()
            .chain(settings)
            .collect();
        let text = words.join(" ").to_lowercase();
        let mentions = |more: &str| {
            let more = more.to_lowercase();
            (query.split_whitespace()).all(|word| text.contains(word) || more.contains(word))
        };
        let is_named =
            (query.split_whitespace()).all(|word| about.label.to_lowercase().contains(word));
        let variant = kind.described().first().and_then(|setting| {
            let Form::Choice(choices) = setting.form else {
                return None;
            };
            let is_meant = |choice: &&Choice| {
                let label = choice.label.to_lowercase();
                mentions(&label) && query.split_whitespace().any(|word| label.contains(word))
            };
            Some((setting.key, *choices.iter().find(is_meant)?))
        });
        if let Some((key, choice)) = variant.filter(|_| !is_named) {
            kind.set(key, Value::Choice(choice));
        }
        variant.is_some() || mentions("")
    });
    found.sort_by_key(|kind| {
        let label = kind.about().label.to_lowercase();
        (label != query, !label.contains(&query))
    });
    found
}
