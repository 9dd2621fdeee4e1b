//! The compiled half of `terra_life`. `_native.pyi` gives its types, and the modules beside that are the interface.
//! Results cross as the JSON that `terra life` prints.

mod pattern;
mod search;
mod work;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::pattern::Pattern;
    #[pymodule_export]
    use crate::search::{Haul, Search, soup, symmetries};
}
