-- Pattern matching, formatting, packing and UTF-8.
local text = ("the quick (brown (and red)) fox, aged 12, jumps; "):rep(500)

for _ = 1, 20 do
  local words = 0
  for _ in text:gmatch("%f[%a]%a+") do words = words + 1 end
  assert(words == 8 * 500)

  local flat, groups = text:gsub("%b()", "")
  assert(groups == 500 and not flat:find("(", 1, true))
  assert(text:gsub("%d+", function(age) return age + 1 end):match("aged (%d+)") == "13")
  assert(text:gsub("(%w+) (%w+)", "%2 %1"):sub(1, 9) == "quick the")
  assert(text:upper():lower():reverse():reverse() == text)
  assert(text:match("^(.-),") == "the quick (brown (and red)) fox")
  assert(select(2, text:gsub("[^a-m%s]", {})) > 0)
end

for i = 1, 20000 do
  local printed = ("%5d|%-4s|%x|%.2f|%q"):format(i, "ab", i, i / 4, "a\n")
  local decimal, hex, quarter = printed:match("^ *(%d+)|ab  |(%x+)|([%d.]+)|")
  assert(tonumber(decimal) == i and tonumber(hex, 16) == i and tonumber(quarter) * 4 == i)

  local number, name = string.unpack(">i3z", string.pack(">i3z", -i, "name"))
  assert(number == -i and name == "name")

  local encoded = utf8.char(i, 65, 0x10000 + i)
  assert(utf8.len(encoded) == 3 and utf8.codepoint(encoded, utf8.offset(encoded, 3)) == 0x10000 + i)
end
