-- Reads one piece of each key. ARGV: where to go on from (0 at first), the size of a piece.
-- For each key: false if it is gone, else its type, expiry, next cursor (0 at last) and values.
local cursor, size = ARGV[1], tonumber(ARGV[2])

local function scan(command, key) return unpack(redis.call(command, key, cursor, 'COUNT', size)) end

local readers = {}
function readers.string(key) return '0', {redis.call('GET', key)} end
function readers.set(key) return scan('SSCAN', key) end

function readers.hash(key)
  if cursor == '0' and redis.call('HLEN', key) <= size then return '0', redis.call('HGETALL', key) end
  return scan('HSCAN', key)
end

function readers.zset(key)
  local next, values = scan('ZSCAN', key)
  for n = 1, #values, 2 do values[n], values[n + 1] = values[n + 1], values[n] end
  return next, values
end

function readers.list(key)
  local values = redis.call('LRANGE', key, cursor, cursor + size - 1)
  return #values < size and '0' or tostring(cursor + size), values
end

local pieces = {}
for n, key in ipairs(KEYS) do
  local kind = redis.call('TYPE', key).ok
  pieces[n] = kind ~= 'none' and {kind, redis.call('PEXPIRETIME', key), readers[kind](key)}
end
return pieces
