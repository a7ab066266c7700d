-- Numbers an entry and drops the oldest. A sorted set, unlike a list, takes a repeat only once.
-- KEYS: the action log. ARGV: the entry, the most entries to keep.
local last = redis.call('ZRANGE', KEYS[1], -1, -1, 'WITHSCORES')[2] or 0
redis.call('ZADD', KEYS[1], 'NX', last + 1, ARGV[1])
redis.call('ZREMRANGEBYRANK', KEYS[1], 0, -ARGV[2] - 1)
