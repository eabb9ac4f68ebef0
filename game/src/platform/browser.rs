//! The game as a page in a browser.
