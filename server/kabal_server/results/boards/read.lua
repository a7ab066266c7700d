-- Runs many reads in one call. ARGV: the commands as msgpack, each naming a key by its index.
-- Returns the replies as msgpack, with false for nothing.
local replies = {}
for n, read in ipairs(cmsgpack.unpack(ARGV[1])) do
  replies[n] = redis.call(read[1], KEYS[read[2]], unpack(read[3]))
end
return cmsgpack.pack(replies)
