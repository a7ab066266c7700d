-- Makes writes, unless a number that they were decided on has changed. Then it returns 0.
-- ARGV: how many checks there are; the checks and then the writes as msgpack, each naming a key by
-- its index. A check is a read, with the number that it must give last. Nothing counts as 0.
-- The writes change one of those numbers, so a repeat does nothing.
local checks = tonumber(ARGV[1])

for n, command in ipairs(cmsgpack.unpack(ARGV[2])) do
  local name, key, arguments = command[1], KEYS[command[2]], command[3]
  if n <= checks then
    local expected = table.remove(arguments)
    if tonumber(redis.call(name, key, unpack(arguments)) or 0) ~= expected then return 0 end
  elseif name == 'HINCRBY' then
    for at = 1, #arguments, 2 do
      redis.call(name, key, arguments[at], arguments[at + 1])
    end
  elseif name == 'ZINCRBY' then
    for at = 1, #arguments, 2 do
      redis.call(name, key, arguments[at + 1], arguments[at])
    end
  else
    redis.call(name, key, unpack(arguments))
  end
end
return 1
