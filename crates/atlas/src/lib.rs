//! Pictures in, painted maps and map files out.
