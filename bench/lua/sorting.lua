-- table.sort on random, ordered, reversed and repetitive input, and with an order that is no order.
math.randomseed(1)

local function check(make, less)
  local items = {}
  for i = 1, 20000 do items[i] = make(i) end
  table.sort(items, less)
  less = less or function(a, b) return a < b end
  for i = 2, #items do assert(not less(items[i], items[i - 1])) end
end

check(function() return math.random(1000000) end)
check(function() return math.random() end, function(a, b) return a > b end)
check(function(i) return i end)
check(function(i) return -i end)
check(function(i) return i % 3 end)
check(function() return "k\0" .. math.random(5000) end)
check(function() return {rank = math.random(100)} end, function(a, b) return a.rank < b.rank end)

local ok, message = pcall(table.sort, {1, 2, 3, 4, 5, 6}, function() return true end)
assert(not ok and message:find("invalid order function"))
