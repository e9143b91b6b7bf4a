-- Sightline through LuaJIT's FFI. Copy sightline.h beside this file, and put the library where the system
-- finds it. `sl.add_box(...)` calls `sl_add_box`, and raises its message if it fails.
local ffi = require("ffi")

-- The FFI has no preprocessor, and needs nothing that the header's directives and macros give.
local header = assert(love.filesystem.read("sightline.h"))
header = header:gsub("\r", ""):gsub("#ifdef __cplusplus.-#endif", ""):gsub("\\\n", ""):gsub("\n#[^\n]*", "")
ffi.cdef((header:gsub("SL_API", ""):gsub("SL_DEFINE_DEFAULT%b()", "")))
local library = ffi.load("sightline_c")

local sl = setmetatable({}, {
  __index = function(sl, name)
    local call = library["sl_" .. name]
    sl[name] = function(...)
      if call(...) ~= library.SL_OK then error(ffi.string(library.sl_error_message()), 2) end
    end
    return sl[name]
  end,
})

-- A struct with its defaults, and then these fields: `sl.new("light", {range = 400})`.
function sl.new(name, fields)
  local value = ffi.new("sl_" .. name)
  sl["init_" .. name](value, ffi.sizeof(value))
  for field, given in pairs(fields or {}) do value[field] = given end
  return value
end

return sl
