// Reading and writing ZIP files, as far as a backup of notebooks needs: no ZIP64, no encryption.

const LOCAL_HEADER = 0x04034b50;
const CENTRAL_HEADER = 0x02014b50;
const END_RECORD = 0x06054b50;
const UTF8_FLAG = 0x0800;
const STORED = 0;
const DEFLATED = 8;

const CRC_TABLE = Uint32Array.from({ length: 256 }, (_, value) => {
  for (let bit = 0; bit < 8; bit++) value = value & 1 ? 0xedb88320 ^ (value >>> 1) : value >>> 1;
  return value;
});

export function computeCrc32(bytes) {
  let crc = ~0;
  for (const byte of bytes) crc = CRC_TABLE[(crc ^ byte) & 0xff] ^ (crc >>> 8);
  return ~crc >>> 0;
}

/** Return the little-endian bytes of `fields`, each a pair of a byte count and a value. */
function packFields(...fields) {
  return Uint8Array.from(
    fields.flatMap(([size, value]) => Array.from({ length: size }, (_, index) => value >>> (8 * index))),
  );
}

/** Return a ZIP file, as a Blob, of a Map from paths to bytes. */
export function writeZip(files) {
  const now = new Date();
  const time = (now.getHours() << 11) | (now.getMinutes() << 5);
  const date = ((now.getFullYear() - 1980) << 9) | ((now.getMonth() + 1) << 5) | now.getDate();
  const entries = [];
  const directory = [];
  let offset = 0;
  for (const [path, bytes] of files) {
    const name = new TextEncoder().encode(path);
    const common = packFields(
      [2, 20], [2, UTF8_FLAG], [2, STORED], [2, time], [2, date], [4, computeCrc32(bytes)],
      [4, bytes.length], [4, bytes.length], [2, name.length], [2, 0],
    );
    entries.push(packFields([4, LOCAL_HEADER]), common, name, bytes);
    const location = packFields([2, 0], [2, 0], [2, 0], [4, 0], [4, offset]);
    directory.push(packFields([4, CENTRAL_HEADER], [2, 20]), common, location, name);
    offset += 4 + common.length + name.length + bytes.length;
  }
  const end = packFields(
    [4, END_RECORD], [4, 0], [2, files.size], [2, files.size],
    [4, new Blob(directory).size], [4, offset], [2, 0],
  );
  return new Blob([...entries, ...directory, end], { type: "application/zip" });
}

/** Return a Map from paths to bytes. Throws if `buffer` is not an intact ZIP file. */
export async function readZip(buffer) {
  const view = new DataView(buffer);
  const readShort = (offset) => view.getUint16(offset, true);
  const readLong = (offset) => view.getUint32(offset, true);
  let end = buffer.byteLength - 22;
  while (end >= 0 && readLong(end) !== END_RECORD) end--;
  if (end < 0) throw new Error("It is not a complete ZIP file.");

  const files = new Map();
  let header = readLong(end + 16);
  for (let index = 0; index < readShort(end + 10); index++) {
    const nameLength = readShort(header + 28);
    const path = new TextDecoder().decode(new Uint8Array(buffer, header + 46, nameLength));
    const local = readLong(header + 42);
    const start = local + 30 + readShort(local + 26) + readShort(local + 28);
    let bytes = new Uint8Array(buffer, start, readLong(header + 20));
    if (readShort(header + 10) === DEFLATED) {
      const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate-raw"));
      bytes = new Uint8Array(await new Response(stream).arrayBuffer());
    }
    if (computeCrc32(bytes) !== readLong(header + 16)) throw new Error(`${path} is damaged.`);
    if (!path.endsWith("/")) files.set(path, bytes);
    header += 46 + nameLength + readShort(header + 30) + readShort(header + 32);
  }
  return files;
}
