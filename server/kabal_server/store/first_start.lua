-- Marks a new data set, and reads what any data set was marked with.
-- It writes nothing to one that is marked, so a Redis that is full can still be backed up.
-- KEYS: meta. ARGV: the fields and values for a new one.
if redis.call('HEXISTS', KEYS[1], 'format') == 0 then redis.call('HSET', KEYS[1], unpack(ARGV)) end
return {clock(), redis.call('HGETALL', KEYS[1])}
