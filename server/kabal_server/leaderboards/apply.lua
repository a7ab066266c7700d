-- Applies the entries from one position in the log to one edition of the boards, once.
-- KEYS: editions, log, then the keys that the writes name by their index.
-- ARGV: edition, position, how many entries, whether they are new, the writes as msgpack.
-- New entries' writes include adding them to the log.
-- Returns 0 when the writes were decided on a state that has since changed.
local editions, log = KEYS[1], KEYS[2]
local edition, position = ARGV[1], tonumber(ARGV[2])

if ARGV[4] == '1' then
  if (redis.call('HGET', editions, 'live') or '0') ~= edition then return 0 end
  if redis.call('LLEN', log) ~= position then return 0 end
else
  if redis.call('HGET', editions, 'draft') ~= edition then return 0 end
  if tonumber(redis.call('HGET', editions, 'drafted')) > position then return 1 end
  redis.call('HSET', editions, 'drafted', position + ARGV[3])
end

for _, write in ipairs(cmsgpack.unpack(ARGV[5])) do
  redis.call(write[1], KEYS[write[2]], unpack(write, 3))
end
return 1
