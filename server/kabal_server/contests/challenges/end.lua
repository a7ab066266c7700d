-- Ends a challenge that has closed and has no try running, once. Returns when that was.
-- KEYS: its end; due; changed; secret deals; its maker's open ones; its group's.
-- ARGV: id, fingerprint, the running time, how long changes are kept.
if redis.call('SETNX', KEYS[1], clock()) == 1 then
  redis.call('ZADD', KEYS[3], ARGV[3], ARGV[1])
  redis.call('ZREMRANGEBYSCORE', KEYS[3], '-inf', ARGV[3] - ARGV[4])
end
redis.call('ZREM', KEYS[2], ARGV[1])
redis.call('HDEL', KEYS[4], ARGV[2])
for n = 5, 6 do redis.call('SREM', KEYS[n], ARGV[1]) end
return redis.call('GET', KEYS[1])
