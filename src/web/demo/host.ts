// What the page does for the engine: parsing XML, unpacking layers and decoding WebP. See engine/host.hpp.
import { Decompress } from "fzstd";
import { Inflate } from "pako";

type Bytes = Uint8Array<ArrayBuffer>;

/** As in xml_parser.hpp. */
interface XmlElement {
  tag: string;
  line: number;
  attributes: [string, string][];
  text: string;
  children: XmlElement[];
}

/** The line of each start tag, which DOMParser does not give. */
function* linesOfTags(text: string): Generator<number, undefined> {
  let line = 1;
  for (const [token] of text.matchAll(/<!--.*?-->|<!\[CDATA\[.*?\]\]>|<[^!?/]|\n/gs)) {
    if (token.length === 2) yield line;
    line += token.split("\n").length - 1;
  }
}

function parseXml(bytes: Bytes, deepest: number): Uint8Array {
  const text = new TextDecoder(
    bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8",
  ).decode(bytes);
  const start = text.search(/\S|$/);
  const parsed = new DOMParser().parseFromString(text.slice(start), "text/xml");
  const fault = parsed.querySelector("parsererror")?.textContent;
  if (fault) throw new Error(`line ${/line\D*(\d+)/i.exec(fault)?.[1] ?? 1}: broken XML`);
  const lines = linesOfTags(text);
  const copy = (element: Element, depth: number): XmlElement => {
    const line = lines.next().value ?? 0;
    if (depth === deepest) throw new Error(`line ${line}: it is nested too deeply`);
    return {
      tag: element.tagName,
      line,
      attributes: [...element.attributes].map(({ name, value }) => [name, value]),
      text: element.childElementCount === 0 ? (element.textContent ?? "") : "",
      children: [...element.children].map((child) => copy(child, depth + 1)),
    };
  };
  return new TextEncoder().encode(JSON.stringify(copy(parsed.documentElement, 0)));
}

/** zlib and gzip are told apart by their headers. */
function unpack(isZstd: boolean, bytes: Bytes, most: number): Uint8Array {
  const out = new Uint8Array(most);
  let size = 0;
  const onData = (chunk: Uint8Array) => {
    if (size + chunk.length > most) throw new Error("there is more of it than the layer has cells");
    out.set(chunk, size);
    size += chunk.length;
  };
  if (isZstd) {
    new Decompress(onData).push(bytes, true);
  } else {
    const stream = Object.assign(new Inflate(), { onData });
    stream.push(bytes, true);
    if (stream.err || !stream.ended) throw new Error(stream.msg || "it is cut off");
  }
  return out.subarray(0, size);
}

async function decodePicture(bytes: Bytes): Promise<Uint8Array> {
  const picture = await createImageBitmap(new Blob([bytes]), { colorSpaceConversion: "none" });
  const { width, height } = picture;
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  context?.drawImage(picture, 0, 0);
  picture.close();
  return new Uint8Array(context?.getImageData(0, 0, width, height).data.buffer ?? new ArrayBuffer(0));
}

/** One for each scene. */
export class Host {
  /** A browser cannot be waited for, so a picture that is asked for is decoded for the next try. */
  readonly #pictures: { bytes: Bytes; pixels?: Uint8Array }[] = [];

  /** It throws words for people if the bytes are bad. */
  work(job: string, bytes: Bytes, limit: number): Uint8Array {
    if (job === "xml") return parseXml(bytes, limit);
    if (job !== "webp") return unpack(job === "zstd", bytes, limit);
    const isSame = (other: Bytes) =>
      other.length === bytes.length && other.every((byte, i) => byte === bytes[i]);
    const known = this.#pictures.find((picture) => isSame(picture.bytes));
    if (!known) this.#pictures.push({ bytes });
    return known?.pixels ?? new Uint8Array();
  }

  /** Whether any picture was asked for in vain since the last call. If so, it is now ready. */
  async catchUp(): Promise<boolean> {
    const waiting = this.#pictures.filter((picture) => !picture.pixels);
    for (const picture of waiting)
      picture.pixels = await decodePicture(picture.bytes).catch(() => new Uint8Array());
    return waiting.length > 0;
  }
}
