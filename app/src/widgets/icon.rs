//! Line icons, on a grid of 20 units.

use leptos::prelude::*;

#[derive(Clone, Copy)]
pub enum Icon {
    Add,
    Close,
    Copy,
    Download,
    Folder,
    Link,
    Redo,
    Remove,
    Theme,
    Undo,
}

impl Icon {
    pub fn view(self) -> AnyView {
        let outline = match self {
            Self::Add => "M10 4v12M4 10h12",
            Self::Close => "M5 5l10 10M15 5L5 15",
            Self::Copy => "M7 7h10v10H7zM13 4V3H3v10h1",
            Self::Download => "M10 3v10M6 9l4 4 4-4M4 17h12",
            Self::Folder => "M2.5 4.5h5l2 2h8v10h-15z",
            Self::Link => {
                "M8 12l4-4M9 5.5l1.5-1.5a3.9 3.9 0 015.5 5.5L14.5 11M11 14.5L9.5 16A3.9 3.9 0 014 10.5L5.5 9"
            }
            Self::Redo => "M13 4l4 4-4 4M17 8H7.5a4 4 0 000 8H11",
            Self::Remove => "M3.5 5.5h13M8 5.5V3h4v2.5M5.5 5.5L6 17h8l.5-11.5",
            Self::Theme => "M17 11.5A7.2 7.2 0 118.5 3a6 6 0 008.5 8.5z",
            Self::Undo => "M7 4L3 8l4 4M3 8h9.5a4 4 0 010 8H9",
        };
        view! { <svg class="glyph" viewBox="0 0 20 20" aria-hidden="true"><path d=outline /></svg> }
            .into_any()
    }
}
