#include "c/errors.hpp"

#include <new>

namespace sightline::c {
namespace {

thread_local std::string kept_message;
/// Points to `kept_message`, or to a literal when memory is short.
thread_local const char* last_message = "";

sl_status status_of(ErrorCode code) {
  switch (code) {
    case ErrorCode::bad_coordinate:
      return SL_BAD_COORDINATE;
    case ErrorCode::bad_argument:
      return SL_BAD_ARGUMENT;
    case ErrorCode::stale_shape:
      return SL_STALE_SHAPE;
    case ErrorCode::too_large:
      return SL_TOO_LARGE;
    case ErrorCode::bad_file:
      return SL_BAD_FILE;
    case ErrorCode::unsupported:
      return SL_UNSUPPORTED;
    case ErrorCode::platform:
      break;
  }
  return SL_PLATFORM;
}

}  // namespace

void refuse(std::string message, sl_status status) { throw Refusal{status, std::move(message)}; }
void refuse(const Error& error) { refuse(error.message, status_of(error.code)); }

sl_status report_exception() noexcept {
  // Clang, for WebAssembly, compiles a catch block that uses a thread_local with a destructor into a trap.
  std::string& kept = kept_message;
  try {
    throw;
  } catch (Refusal& refusal) {
    kept.swap(refusal.message);
    last_message = kept.c_str();
    return refusal.status;
  } catch (const std::bad_alloc&) {
    last_message = "there is not enough memory";
    return SL_OUT_OF_MEMORY;
  } catch (...) {
    last_message = "an exception was thrown by a callback or by the standard library";
    return SL_PLATFORM;
  }
}

}  // namespace sightline::c

const char* sl_error_message() { return sightline::c::last_message; }
const char* sl_version() { return SIGHTLINE_VERSION; }
