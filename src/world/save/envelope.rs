//! The outside of a save: a header that says what it is, and a compressed payload under a checksum.

use crate::base::job::Progress;
use crate::recipe::InputError;
use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use std::io::{Read, Write};
use xxhash_rust::xxh3::xxh3_64;

/// The most that a save may be, packed or unpacked.
pub const MAX_SAVE_BYTES: u64 = 2 << 30;
const MAGIC: &[u8; 8] = b"ISOLARIO";
const FORMAT: u64 = 2;
/// The magic, the format, the payload's packed and unpacked length, and its checksum.
const HEADER_BYTES: usize = 40;
const SLICE_BYTES: usize = 1 << 18;

pub struct Payload {
    pub format: u64,
    pub bytes: Vec<u8>,
}

pub async fn seal(payload: &[u8], progress: Progress) -> Vec<u8> {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::fast());
    for (index, slice) in payload.chunks(SLICE_BYTES).enumerate() {
        encoder.write_all(slice).expect("memory takes any bytes");
        progress
            .reach((index * SLICE_BYTES) as f32 / payload.len() as f32)
            .await;
    }
    let packed = encoder.finish().expect("memory takes any bytes");
    let numbers = [
        FORMAT,
        packed.len() as u64,
        payload.len() as u64,
        xxh3_64(&packed),
    ];
    [MAGIC, numbers.map(u64::to_le_bytes).as_flattened(), &packed].concat()
}

pub fn unseal(bytes: &[u8]) -> Result<Payload, InputError> {
    let refuse = |reason: String| Err(InputError(reason));
    if bytes.is_empty() || !bytes.iter().zip(MAGIC).all(|(own, due)| own == due) {
        return refuse("this is not an Isolario save".into());
    }
    let Some((header, packed)) = bytes.split_first_chunk::<HEADER_BYTES>() else {
        return refuse("the save is cut short, within its header".into());
    };
    let [_, format, packed_bytes, unpacked_bytes, checksum] =
        bytemuck::cast::<_, [[u8; 8]; 5]>(*header).map(u64::from_le_bytes);
    if !(1..=FORMAT).contains(&format) {
        return refuse(format!(
            "the save has format {format}, but this version reads formats 1 to {FORMAT}; a newer Isolario may open it"
        ));
    }
    if unpacked_bytes > MAX_SAVE_BYTES {
        return refuse(format!(
            "the save unpacks to {unpacked_bytes} bytes, but may be at most 2 GiB"
        ));
    }
    if (packed.len() as u64) < packed_bytes {
        return refuse(format!(
            "the save is cut short: it has {} of its {packed_bytes} bytes",
            packed.len()
        ));
    }
    let mut payload = Vec::new();
    let is_whole = packed.len() as u64 == packed_bytes
        && xxh3_64(packed) == checksum
        && DeflateDecoder::new(packed)
            .take(unpacked_bytes + 1)
            .read_to_end(&mut payload)
            .is_ok_and(|count| count as u64 == unpacked_bytes);
    if is_whole {
        Ok(Payload {
            format,
            bytes: payload,
        })
    } else {
        refuse("the save has been altered: it does not match its checksum".into())
    }
}
