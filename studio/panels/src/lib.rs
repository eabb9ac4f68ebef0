//! The studio's panels: functions of an egui Ui and a document.
