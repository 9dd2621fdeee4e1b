//! Terra's synthesiser: events in, samples out.
