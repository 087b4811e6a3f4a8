-- Both collectors, with trees, weak tables, ephemerons, finalisers and abandoned coroutines.
local function tree(depth)
  if depth == 0 then return {} end
  return {tree(depth - 1), tree(depth - 1)}
end

local function size(node)
  return node[1] and 1 + size(node[1]) + size(node[2]) or 1
end

local function make_garbage(weak, ephemerons, on_finalise)
  for i = 1, 5000 do
    weak[i] = {tostring(i)}
    local key = {}
    ephemerons[key] = {key}
    setmetatable({}, {__gc = on_finalise})
    coroutine.wrap(function() coroutine.yield(function() return key end) end)()
  end
end

for _, mode in ipairs({"incremental", "generational", "incremental"}) do
  collectgarbage(mode)
  local kept = tree(13)
  for _ = 1, 60 do assert(size(tree(10)) == 2047) end

  local weak = setmetatable({kept = kept}, {__mode = "v"})
  local ephemerons = setmetatable({[kept] = "kept"}, {__mode = "k"})
  local finalised = 0
  make_garbage(weak, ephemerons, function() finalised = finalised + 1 end)
  collectgarbage()
  collectgarbage()
  assert(finalised == 5000 and next(weak) == "kept" and next(weak, "kept") == nil)
  assert(next(ephemerons) == kept and next(ephemerons, kept) == nil)
  assert(size(kept) == 16383)
end
