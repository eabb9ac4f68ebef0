//! The rules of play: a deterministic world stepped by small inputs.
