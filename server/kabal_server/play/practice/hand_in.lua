-- Archives a practice game and lists it in its shard's outbox, unless its ticket has been used.
-- KEYS: archived race, outbox. ARGV: the race's id, the race.
-- Returns 1 when this race is stored, now or by an earlier try.
if redis.call('SET', KEYS[1], ARGV[2], 'NX') then
  redis.call('ZADD', KEYS[2], 0, ARGV[1])
end
return redis.call('GET', KEYS[1]) == ARGV[2] and 1 or 0
