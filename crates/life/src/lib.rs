//! Life-like cellular automata: rules, engines and pattern files.
