// How a call of the C interface fails. Its checks throw a Refusal, and `guard` turns that, or anything else
// that is thrown, into a status and a message. So no exception ever reaches the caller.
#pragma once

#include <string>
#include <utility>

#include "sightline/result.hpp"
#include "sightline/sightline.h"

namespace sightline::c {

struct Refusal {
  sl_status status;
  std::string message;
};

[[noreturn]] void refuse(std::string message, sl_status status = SL_BAD_ARGUMENT);
[[noreturn]] void refuse(const Error& error);

/// Call it while an exception is being handled. It keeps the message for `sl_error_message`.
sl_status report_exception() noexcept;

template <class Work>
sl_status guard(const Work& work) noexcept {
  try {
    work();
    return SL_OK;
  } catch (...) {
    return report_exception();
  }
}

/// The value, or a Refusal that carries the error.
template <class T>
T take(Result<T> result) {
  if (!result) refuse(result.error());
  return std::move(result).value();
}

}  // namespace sightline::c
