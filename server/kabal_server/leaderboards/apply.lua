-- Applies the entry at one position in the log to one edition of the boards, once.
-- KEYS: editions, log, entries, then the keys that the writes name by their index.
-- ARGV: edition, position, the writes as JSON, and for a new entry its id and itself.
-- Returns 0 when the writes were decided on a state that has since changed.
local editions, log, entries = unpack(KEYS, 1, 3)
local edition, position, id = ARGV[1], tonumber(ARGV[2]), ARGV[4]
local writes = cjson.decode(ARGV[3])

if id then
  if redis.call('HEXISTS', entries, id) == 1 then return 1 end
  if (redis.call('HGET', editions, 'live') or '0') ~= edition then return 0 end
  if redis.call('LLEN', log) ~= position then return 0 end
  redis.call('HSET', entries, id, ARGV[5])
  redis.call('RPUSH', log, id)
else
  if redis.call('HGET', editions, 'draft') ~= edition then return 0 end
  if tonumber(redis.call('HGET', editions, 'drafted')) > position then return 1 end
  redis.call('HSET', editions, 'drafted', position + 1)
end

for _, write in ipairs(writes) do
  redis.call(write[1], KEYS[write[2]], unpack(write, 3))
end
return 1
