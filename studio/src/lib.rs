//! The desktop editor of Gold Falcon.
