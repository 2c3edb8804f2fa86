//! The outside of a save: a header that says what it is, and a compressed payload under a checksum.

use crate::base::job::Progress;
use crate::recipe::InputError;
use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use std::io::{Read, Write};
use xxhash_rust::xxh3::xxh3_64;

/// The most that a save may be, compressed or uncompressed: 2 GiB.
pub const MAX_SAVE_BYTES: u64 = 2 << 30;
const MAGIC: &[u8; 8] = b"ISOLARIO";
/// The format that this release writes, and the latest that it reads.
const FORMAT: u64 = 2;
/// The magic and the four fields of [`SaveHeader`], of eight bytes each.
const HEADER_BYTES: usize = 40;
/// This much is compressed in each slice of the job.
const SLICE_BYTES: usize = 1 << 18;

/// The uncompressed contents of a save, and the format that they are in.
pub struct Payload {
    pub format: u64,
    pub bytes: Vec<u8>,
}

/// The numbers that follow the magic, in their order in the file. They are little-endian.
struct SaveHeader {
    format: u64,
    compressed_bytes: u64,
    uncompressed_bytes: u64,
    /// The XXH3-64 of the compressed payload.
    checksum: u64,
}

impl SaveHeader {
    /// Returns the first bytes of a file: the magic, and these numbers.
    fn to_bytes(&self) -> Vec<u8> {
        let numbers = [
            self.format,
            self.compressed_bytes,
            self.uncompressed_bytes,
            self.checksum,
        ];
        [MAGIC, numbers.map(u64::to_le_bytes).as_flattened()].concat()
    }

    /// Reads the numbers from the first bytes of a file, without checking them or the magic.
    fn from_bytes(bytes: &[u8; HEADER_BYTES]) -> Self {
        let fields: [[u8; 8]; 5] = bytemuck::cast(*bytes);
        let [
            _magic,
            format,
            compressed_bytes,
            uncompressed_bytes,
            checksum,
        ] = fields.map(u64::from_le_bytes);
        Self {
            format,
            compressed_bytes,
            uncompressed_bytes,
            checksum,
        }
    }

    /// Checks that this release can read the format, and that the payload is not too large.
    fn check_supported(&self) -> Result<(), InputError> {
        if !(1..=FORMAT).contains(&self.format) {
            return Err(InputError(format!(
                "the save has format {}, but this version reads formats 1 to {FORMAT}; a newer \
                 Isolario may open it",
                self.format
            )));
        }
        if self.uncompressed_bytes > MAX_SAVE_BYTES {
            return Err(InputError(format!(
                "the save unpacks to {} bytes, but may be at most 2 GiB",
                self.uncompressed_bytes
            )));
        }
        Ok(())
    }
}

/// Compresses a payload and puts the header before it, which gives the bytes of a save file.
pub async fn pack(payload: &[u8], progress: Progress) -> Vec<u8> {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::fast());
    for (index, slice) in payload.chunks(SLICE_BYTES).enumerate() {
        encoder.write_all(slice).expect("memory takes any bytes");
        let share_done = (index * SLICE_BYTES) as f32 / payload.len() as f32;
        progress.yield_at(share_done).await;
    }
    let compressed = encoder.finish().expect("memory takes any bytes");
    let header = SaveHeader {
        format: FORMAT,
        compressed_bytes: compressed.len() as u64,
        uncompressed_bytes: payload.len() as u64,
        checksum: xxh3_64(&compressed),
    };
    [header.to_bytes(), compressed].concat()
}

/// Checks the bytes of a save file against its header, and decompresses its payload.
pub fn unpack(file: &[u8]) -> Result<Payload, InputError> {
    // A file that is shorter than the magic, but matches it so far, counts as cut short.
    let matches_magic = file.iter().zip(MAGIC).all(|(byte, magic)| byte == magic);
    if file.is_empty() || !matches_magic {
        return Err(InputError("this is not an Isolario save".into()));
    }
    let Some((header, compressed)) = file.split_first_chunk::<HEADER_BYTES>() else {
        return Err(InputError(
            "the save is cut short, within its header".into(),
        ));
    };
    let header = SaveHeader::from_bytes(header);
    header.check_supported()?;
    if (compressed.len() as u64) < header.compressed_bytes {
        return Err(InputError(format!(
            "the save is cut short: it has {} of its {} bytes",
            compressed.len(),
            header.compressed_bytes
        )));
    }
    let Some(bytes) = decompress_if_intact(compressed, &header) else {
        return Err(InputError(
            "the save has been altered: it does not match its checksum".into(),
        ));
    };
    Ok(Payload {
        format: header.format,
        bytes,
    })
}

/// Decompresses a payload. Returns None unless it has the checksum and both the lengths that the
/// header gives.
fn decompress_if_intact(compressed: &[u8], header: &SaveHeader) -> Option<Vec<u8>> {
    let is_intact = compressed.len() as u64 == header.compressed_bytes
        && xxh3_64(compressed) == header.checksum;
    if !is_intact {
        return None;
    }
    // One byte too many is enough to show that the payload is longer than the header says.
    let mut decoder = DeflateDecoder::new(compressed).take(header.uncompressed_bytes + 1);
    let mut payload = Vec::new();
    let length = decoder.read_to_end(&mut payload).ok()?;
    (length as u64 == header.uncompressed_bytes).then_some(payload)
}
