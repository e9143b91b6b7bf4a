// Errors as values. No Sightline call reports bad input by throwing.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <optional>
#include <string>
#include <utility>
#include <variant>

namespace sightline {

enum class ErrorCode : std::uint8_t {
  bad_coordinate,  ///< NaN, or outside the square of `coordinate_limit`.
  bad_argument,    ///< Any other value that breaks the limits stated where it is declared.
  stale_shape,     ///< The ShapeId names no shape in this world.
  too_large,       ///< Past a stated limit on size.
  bad_file,        ///< A file that cannot be read, understood or written.
  unsupported,     ///< Valid, but not something that this build, back end or importer does.
  platform,        ///< SDL or OpenGL reported a failure.
};

struct Error {
  ErrorCode code;
  std::string message;  ///< For people. Its wording may change between releases.
};

namespace detail {
/// Prints the error that a Result holds, or that it holds none, to stderr, and aborts.
[[noreturn]] void wrong_result(const Error* held);
}  // namespace detail

/// A value, or the reason why there is none. Asking for the one that it does not hold prints why, and aborts.
template <class T>
class Result {
 public:
  Result(T value) : held_(std::in_place_index<0>, std::move(value)) {}
  Result(Error error) : held_(std::in_place_index<1>, std::move(error)) {}

  bool ok() const { return held_.index() == 0; }
  explicit operator bool() const { return ok(); }

  T& value() & { return checked(std::get_if<0>(&held_)); }
  const T& value() const& { return checked(std::get_if<0>(&held_)); }
  T value() && { return std::move(value()); }
  const Error& error() const { return checked(std::get_if<1>(&held_)); }

 private:
  template <class Held>
  Held& checked(Held* held) const {
    if (held == nullptr) detail::wrong_result(std::get_if<1>(&held_));
    return *held;
  }

  std::variant<T, Error> held_;
};

/// Success, or the reason for a failure.
template <>
class Result<void> {
 public:
  Result() : error_(std::nullopt) {}
  Result(Error error) : error_(std::move(error)) {}

  bool ok() const { return !error_.has_value(); }
  explicit operator bool() const { return ok(); }

  void value() const {
    if (!ok()) detail::wrong_result(&*error_);
  }
  const Error& error() const {
    if (ok()) detail::wrong_result(nullptr);
    return *error_;
  }

 private:
  std::optional<Error> error_;
};

}  // namespace sightline
