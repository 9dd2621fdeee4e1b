//! Several files as one download.

use std::io::Write;

use anyhow::Result;
use chrono::Utc;
use flate2::Compression;
use flate2::write::DeflateEncoder;
use rawzip::time::UtcDateTime;
use rawzip::{CompressionMethod, ZipArchiveWriter};

/// A zip archive of these names and contents.
pub fn pack(files: &[(&str, &[u8])]) -> Result<Vec<u8>> {
    let now = UtcDateTime::from_unix(Utc::now().timestamp());
    let mut archive = ZipArchiveWriter::new(Vec::new());
    for &(name, bytes) in files {
        let file = archive.new_file(name).compression_method(CompressionMethod::DEFLATE).last_modified(now);
        let (mut entry, checksum) = file.start()?;
        // The page stands still meanwhile, so speed counts for more than size.
        let mut writer = checksum.wrap(DeflateEncoder::new(&mut entry, Compression::fast()));
        writer.write_all(bytes)?;
        let (encoder, descriptor) = writer.finish()?;
        encoder.finish()?;
        entry.finish(descriptor)?;
    }
    Ok(archive.finish()?)
}
