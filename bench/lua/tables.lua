-- The array and hash parts of tables as they grow, shrink and move, and metatables.
for _ = 1, 10 do
  local list, map = {}, {}
  for i = 1, 20000 do
    list[#list + 1] = i
    map["key" .. i] = i
    map[i + 0.5] = -i
  end
  local total, count = 0, 0
  for _, value in pairs(map) do
    total, count = total + value, count + 1
  end
  assert(total == 0 and count == 40000)

  for key in pairs(map) do map[key] = nil end
  assert(next(map) == nil)

  for i = 1, 20 do table.insert(list, 1, -i) end
  for i = 20, 1, -1 do assert(table.remove(list, 1) == -i) end
  table.move(list, 1, 10000, 3)
  assert(table.concat(list, ",", 1, 5) == "1,2,1,2,3")

  local backwards = {}
  for i = 5000, 1, -1 do backwards[i] = i end
  assert(#backwards == 5000)
end

local leaf = {answer = 42}
for _ = 1, 20 do leaf = setmetatable({}, {__index = leaf}) end
for _ = 1, 100000 do assert(leaf.answer == 42) end
