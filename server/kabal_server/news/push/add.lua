-- Puts a push in the outbox, unless its device has been told.
-- KEYS: the mark that it has, the outbox. ARGV: the push, ms to keep the mark.
if redis.call('SET', KEYS[1], 1, 'NX', 'PX', ARGV[2]) then
  redis.call('ZADD', KEYS[2], clock(), ARGV[1])
end
