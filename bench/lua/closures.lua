-- Closures, upvalues, varargs, coroutines, errors and the compiler.
local function counter()
  local count = 0
  return function(step) count = count + step end, function() return count end
end

for round = 1, 20000 do
  local add, read = counter()
  for step = 1, 20 do add(step) end
  assert(read() == 210)

  local captured = {}
  for i = 1, 5 do captured[i] = function() return i * round end end
  assert(captured[2]() + captured[5]() == 7 * round)
end

local function sum(first, ...)
  if not first then return 0 end
  return first + sum(...)
end

local numbers = {}
for i = 1, 100 do numbers[i] = i end
for _ = 1, 500 do assert(sum(table.unpack(numbers)) == 5050) end

local squares = coroutine.wrap(function()
  for i = 1, math.huge do coroutine.yield(i * i) end
end)
for i = 1, 100000 do assert(squares() == i * i) end

local closed = 0
for i = 1, 5000 do
  local ok, trace = xpcall(function()
    local _ <close> = setmetatable({}, {__close = function() closed = closed + 1 end})
    return numbers.absent.field
  end, debug.traceback)
  assert(not ok and trace:find("absent") and closed == i)
end

for i = 1, 2000 do
  local source = ("local n = 0 ::again:: n = n + 0x1 if n < %d then goto again end return n, [[a]] .. '\\u{20AC}'")
  local n, text = load(string.dump(load(source:format(i % 50 + 1))))()
  assert(n == i % 50 + 1 and text == "a€")
end
