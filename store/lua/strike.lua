-- Blanks a task's row in a sheet, and drops the page with its last row.
local page, pages = unpack(KEYS)
local number, offset, width = unpack(ARGV)

redis.call('SETRANGE', page, offset, string.rep('\0', width))
if redis.call('BITPOS', page, 1) == -1 then
  redis.call('DEL', page)
  redis.call('SREM', pages, number)
end
