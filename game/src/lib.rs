//! The game, and the play plugin that the studio embeds.
