//! What the formats store, and what they say about it.
