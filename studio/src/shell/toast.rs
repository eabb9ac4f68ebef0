//! A notice, shown for a while above the status bar.

use std::time::{Duration, Instant};

use egui::{Align2, Area, Context, Frame, Id, Order, RichText};
use panels::Notice;
use widgets::{icons, theme};

#[derive(Default)]
pub struct Toast(Option<(Notice, Instant)>);

impl Toast {
    pub fn offer(&mut self, notice: Option<Notice>) {
        if let Some(notice) = notice {
            let time_to_read = Duration::from_millis(2500 + 60 * notice.text.len().min(120) as u64);
            self.0 = Some((notice, Instant::now() + time_to_read));
        }
    }

    pub fn notice(&self) -> Option<&Notice> {
        Some(&self.0.as_ref()?.0)
    }

    pub fn show(&mut self, ctx: &Context) {
        self.0.take_if(|(_, until)| *until < Instant::now());
        let Some(notice) = self.notice() else { return };
        let (icon, colour) = if notice.is_refusal {
            (icons::WARNING, theme::WARNING)
        } else {
            (icons::CHECK_CIRCLE, theme::GOOD)
        };
        let area = Area::new(Id::new(&notice.text))
            .order(Order::Tooltip)
            .interactable(false);
        area.anchor(Align2::CENTER_BOTTOM, [0.0, -5.0 * theme::GAP])
            .show(ctx, |ui| {
                Frame::popup(ui.style())
                    .inner_margin(egui::Margin::symmetric(12, 6))
                    .show(ui, |ui| {
                        ui.set_max_width(560.0);
                        ui.horizontal(|ui| {
                            ui.label(RichText::new(icon).size(theme::ICON_SIZE).color(colour));
                            ui.add(
                                egui::Label::new(
                                    RichText::new(&notice.text).color(theme::TEXT_STRONG),
                                )
                                .wrap(),
                            );
                        });
                    });
            });
    }
}
