// Readers stop at the first fault by throwing a Failure, which every public call turns into an Error.
#pragma once

#include <new>
#include <string>
#include <system_error>
#include <type_traits>
#include <utility>

#include "io/text.hpp"
#include "sightline/result.hpp"

namespace sightline::detail {

struct Failure {
  Error error;
};

[[noreturn]] inline void fail(std::string message, ErrorCode code = ErrorCode::bad_file) {
  throw Failure{{code, std::move(message)}};
}

/// The value, or a Failure whose message is `prefix` and then the error's.
template <class T>
T value_or_fail(Result<T> result, const std::string& prefix = {}) {
  if (!result) fail(prefix + result.error().message, result.error().code);
  return std::move(result).value();
}

/// Runs `work`, and returns its value or what stopped it. `prefix` names the file if the standard library
/// throws. Messages hold names from strangers' files, so they leave here fit to print.
template <class Work>
auto catch_failure(Work work, const std::string& prefix = {}) -> Result<decltype(work())> {
  try {
    if constexpr (std::is_void_v<decltype(work())>) {
      work();
      return {};
    } else {
      return work();
    }
  } catch (Failure& failure) {
    return Error{failure.error.code, printable(failure.error.message)};
  } catch (const std::system_error& error) {  // On Windows, a path that is not valid UTF-8.
    return Error{ErrorCode::bad_file, printable(prefix + error.what())};
  } catch (const std::bad_alloc&) {
    return Error{ErrorCode::too_large, printable(prefix) + "there is not enough memory"};
  }
}

}  // namespace sightline::detail
