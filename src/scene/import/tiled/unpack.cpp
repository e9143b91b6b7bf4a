#include "scene/import/tiled/unpack.hpp"

#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <new>

#include "io/text.hpp"

namespace sightline::detail {
namespace {

[[noreturn]] void refuse_excess(const JsonField& data, std::size_t cells) {
  data.refuse("the data unpacks to more than the " + counted(cells, "cell") + " of its size");
}

/// Unpacks zlib or gzip into `bytes`, and says how many it filled.
std::size_t inflate_into(std::string& packed, std::string& bytes, const JsonField& data) {
  z_stream stream{};
  stream.next_in = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_in = static_cast<uInt>(packed.size());
  stream.next_out = reinterpret_cast<Bytef*>(bytes.data());
  stream.avail_out = static_cast<uInt>(bytes.size());
  if (inflateInit2(&stream, MAX_WBITS + 32) != Z_OK) throw std::bad_alloc();  // 32 allows either header.
  const int status = inflate(&stream, Z_FINISH);
  const std::string cause = stream.msg != nullptr ? stream.msg : "it is cut off";
  inflateEnd(&stream);
  if (status == Z_BUF_ERROR && stream.avail_out == 0 && stream.avail_in != 0)
    refuse_excess(data, bytes.size() / 4);
  if (status != Z_STREAM_END) data.refuse("cannot unpack the data: " + cause);
  return bytes.size() - stream.avail_out;
}

std::size_t unzstd_into(const std::string& packed, std::string& bytes, const JsonField& data) {
  const std::size_t size = ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size());
  const ZSTD_ErrorCode error = ZSTD_getErrorCode(size);
  if (error == ZSTD_error_dstSize_tooSmall) refuse_excess(data, bytes.size() / 4);
  if (error == ZSTD_error_srcSize_wrong) data.refuse("cannot unpack the data: it is cut off");
  if (error != ZSTD_error_no_error)
    data.refuse(std::string("cannot unpack the data: ") + ZSTD_getErrorName(size));
  return size;
}

}  // namespace

std::size_t unpack_into(std::string_view method, std::string& packed, std::string& bytes,
                        const JsonField& data) {
  return method == "zstd" ? unzstd_into(packed, bytes, data) : inflate_into(packed, bytes, data);
}

}  // namespace sightline::detail
